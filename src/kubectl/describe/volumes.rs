//! Where a Pod's volume, or a PersistentVolume, comes from.

use super::sheet::Sheet;
use crate::apiserver::display::{sorted_entries, storage_class};
use crate::value::{Value, items_of, text_of};

struct Source {
    field: &'static str,
    /// What it is called, and its lines.
    form: &'static [&'static str],
}

const READ_ONLY: &str = "ReadOnly:\t{readOnly|false}";
const FILE_SYSTEM: &str = "FSType:\t{fsType}";
const OPTIONAL: &str = "Optional:\t{optional|false}";

const SOURCES: &[Source] = &[
    Source {
        field: "awsElasticBlockStore",
        form: &[
            "Type:\tAWSElasticBlockStore (a Persistent Disk resource in AWS)",
            "VolumeID:\t{volumeID}",
            FILE_SYSTEM,
            "Partition:\t{partition|0}",
            READ_ONLY,
        ],
    },
    Source {
        field: "configMap",
        form: &["Type:\tConfigMap (a volume populated by a ConfigMap)", "Name:\t{name}", OPTIONAL],
    },
    Source {
        field: "csi",
        form: &[
            "Type:\tCSI (a Container Storage Interface (CSI) volume source)",
            "Driver:\t{driver}",
            FILE_SYSTEM,
            "VolumeHandle:\t{volumeHandle?}",
            READ_ONLY,
        ],
    },
    Source {
        field: "downwardAPI",
        form: &["Type:\tDownwardAPI (a volume populated by information about the pod)", "Items:"],
    },
    Source {
        field: "emptyDir",
        form: &[
            "Type:\tEmptyDir (a temporary directory that shares a pod's lifetime)",
            "Medium:\t{medium}",
            "SizeLimit:\t{sizeLimit|<unset>}",
        ],
    },
    Source {
        field: "ephemeral",
        form: &[
            "Type:\tEphemeralVolume (an inline specification for a volume that gets created and deleted with the pod)",
        ],
    },
    Source {
        field: "gcePersistentDisk",
        form: &[
            "Type:\tGCEPersistentDisk (a Persistent Disk resource in Google Compute Engine)",
            "PDName:\t{pdName}",
            FILE_SYSTEM,
            "Partition:\t{partition|0}",
            READ_ONLY,
        ],
    },
    Source {
        field: "hostPath",
        form: &["Type:\tHostPath (bare host directory volume)", "Path:\t{path}", "HostPathType:\t{type}"],
    },
    Source {
        field: "image",
        form: &[
            "Type:\tImage (a container image or OCI artifact)",
            "Reference:\t{reference}",
            "PullPolicy:\t{pullPolicy}",
        ],
    },
    Source {
        field: "local",
        form: &["Type:\tLocalVolume (a persistent volume backed by local storage on a node)", "Path:\t{path}"],
    },
    Source {
        field: "nfs",
        form: &[
            "Type:\tNFS (an NFS mount that lasts the lifetime of a pod)",
            "Server:\t{server}",
            "Path:\t{path}",
            READ_ONLY,
        ],
    },
    Source {
        field: "persistentVolumeClaim",
        form: &[
            "Type:\tPersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)",
            "ClaimName:\t{claimName}",
            READ_ONLY,
        ],
    },
    Source {
        field: "projected",
        form: &["Type:\tProjected (a volume that contains injected data from multiple sources)"],
    },
    Source {
        field: "secret",
        form: &["Type:\tSecret (a volume populated by a Secret)", "SecretName:\t{secretName}", OPTIONAL],
    },
];

/// `volume` is a Pod's volume, or the spec of a PersistentVolume.
pub fn source(sheet: &mut Sheet, volume: &Value) {
    let Some(Source { field, form }) = SOURCES.iter().find(|source| volume[source.field].is_object()) else {
        return sheet.line("    Type:\t<not described by kubedry: see -o yaml>");
    };
    let source = &volume[field];
    for line in *form {
        sheet.fill_all(source, &["    ", line, "\n"]);
    }
    match *field {
        "csi" => attributes(sheet, &source["volumeAttributes"]),
        "downwardAPI" => {
            for item in items_of(&source["items"]) {
                sheet.fill(item, "      {fieldRef.fieldPath}{resourceFieldRef.resource} -> {path}\n");
            }
        }
        "ephemeral" => claim_template(sheet, &source["volumeClaimTemplate"]),
        "projected" => {
            for part in items_of(&source["sources"]) {
                projection(sheet, part);
            }
        }
        _ => {}
    }
}

fn attributes(sheet: &mut Sheet, attributes: &Value) {
    let pairs = sorted_entries(attributes).into_iter().map(|(key, value)| format!("    {key}={}", text_of(value)));
    sheet.list("    VolumeAttributes", &pairs.collect::<Vec<_>>());
}

fn claim_template(sheet: &mut Sheet, template: &Value) {
    sheet.line(&format!("    StorageClass:\t{}", storage_class(template)));
    let form = [
        "    Volume:\t{spec.volumeName}\n",
        "    Labels:\t    {metadata.labels:labels|<none>}\n",
        "    Annotations:\t    {metadata.annotations:annotations|<none>}\n",
        "    Capacity:\t\n    Access Modes:\t\n",
        "    VolumeMode:\t{spec.volumeMode?}\n",
    ];
    sheet.fill_all(template, &form);
}

fn projection(sheet: &mut Sheet, part: &Value) {
    let Some((kind, source)) = sorted_entries(part).pop() else { return };
    let form = match kind {
        "secret" => "    SecretName:\t{name}\n    Optional:\t{optional|false}\n",
        "configMap" => "    ConfigMapName:\t{name}\n    Optional:\t{optional|false}\n",
        "downwardAPI" => "    DownwardAPI:\ttrue\n",
        "serviceAccountToken" => "    TokenExpirationSeconds:\t{expirationSeconds}\n",
        _ => "",
    };
    sheet.fill(source, form);
}
