# What jq has and jaq lacks, or does otherwise. A name with a leading underscore is written in jq.rs.

def _without($key): if type == "object" then with_entries(select(.key != $key)) elif . == null then . else .[$key]? |= empty end;
def delpaths($paths): reduce ($paths | unique | reverse[]) as $path (.;
  if $path == [] then null elif getpath($path[:-1]) == null then . else getpath($path[:-1]) |= _without($path[-1]) end);
def del(f): delpaths([path(f)]);
def join($separator): map(if . == null then "" else tostring end) | reduce .[1:][] as $item (.[0] // ""; . + $separator + $item);
def from_entries: reduce .[] as $entry ({}; . + {($entry.key // $entry.name | tostring): $entry.value});
def range($from; $to): if $to - $from > 10000 then error("too many numbers") else range($from; $to; 1) end;
def range($to): range(0; $to);
def IN(values): . as $value | any(values; . == $value);
def test($pattern; $flags): _test($pattern; $flags);
def test($pattern): _test($pattern; "");
def sub($pattern; $replacement): _replace($pattern; $replacement; 1);
def gsub($pattern; $replacement): _replace($pattern; $replacement; 0);
def @base64: tostring | _encode;
def @base64d: tostring | _decode;
def @csv: map(if type == "string" then "\"" + gsub("\""; "\"\"") + "\"" else . end) | join(",");
def @tsv: map(if type == "string" then gsub("\\\\"; "\\\\") | gsub("\t"; "\\t") | gsub("\n"; "\\n") | gsub("\r"; "\\r") else . end) | join("\t");
