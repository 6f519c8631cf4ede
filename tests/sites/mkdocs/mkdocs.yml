site_name: Shop
# Instant navigation follows only the links that are in the sitemap.
site_url: !ENV SITE_URL
theme:
  name: material
  font: false
  features: [navigation.instant, content.code.copy]
plugins: []
markdown_extensions: [attr_list, pymdownx.highlight, pymdownx.superfences]
extra_javascript: [!ENV LIVE_SCRIPT]
