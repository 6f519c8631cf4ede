//! A ConfigMap, a Secret and a PriorityClass.

use super::sheet::{NAME, Sheet};
use crate::apiserver::display::sorted_entries;
use crate::value::{Value, text_of};
use base64::prelude::{BASE64_STANDARD, Engine};

fn decoded(value: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(text_of(value)).unwrap_or_default()
}

pub fn config_map(sheet: &mut Sheet, config_map: &Value) {
    sheet.metadata(config_map);
    sheet.write("\nData\n====\n");
    for (key, value) in sorted_entries(&config_map["data"]) {
        sheet.line(&format!("{key}:\n----\n{}\n", text_of(value)));
    }
    sheet.write("\nBinaryData\n====\n");
    for (key, value) in sorted_entries(&config_map["binaryData"]) {
        sheet.line(&format!("{key}: {} bytes", decoded(value).len()));
    }
    sheet.line("");
}

/// kubectl shows no value but a service account's token.
pub fn secret(sheet: &mut Sheet, secret: &Value) {
    sheet.metadata(secret);
    sheet.fill(secret, "\nType:\t{type}\n\nData\n====\n");
    for (key, value) in sorted_entries(&secret["data"]) {
        if key == "token" && secret["type"] == "kubernetes.io/service-account-token" {
            sheet.line(&format!("{key}:\t{}", String::from_utf8_lossy(&decoded(value))));
        } else {
            sheet.line(&format!("{key}:\t{} bytes", decoded(value).len()));
        }
    }
}

pub fn priority_class(sheet: &mut Sheet, class: &Value) {
    sheet.fill(class, NAME);
    sheet.fill(
        class,
        "Value:\t{value|0}\n\
         GlobalDefault:\t{globalDefault|false}\n\
         PreemptionPolicy:\t{preemptionPolicy}\n\
         Description:\t{description}\n\
         Annotations:\t{metadata.annotations:pairs|<none>}\n",
    );
}
