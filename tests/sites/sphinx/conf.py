import os

project = "Shop"
html_js_files = [(os.environ["LIVE_SCRIPT"], {"defer": "defer"})]
