"""GGUFs as other converters would have written them, made with the gguf package."""

import gguf
import numpy as np


def rewrite_gguf(
    source, target, keys=(), rename=str, reshape=lambda name, data: data, extra=(), tensors=None
):
    """`keys` are set, or dropped if they are None. `tensors` replace the file's own, and `extra`
    names further ones."""
    keys = dict(keys)
    reader = gguf.GGUFReader(source)
    own_architecture = reader.fields["general.architecture"].contents()
    writer = gguf.GGUFWriter(target, keys.pop("general.architecture", own_architecture))
    for name, field in reader.fields.items():
        if name not in keys and not name.startswith("GGUF.") and name != "general.architecture":
            writer.add_key_value(name, field.contents(), *field.types[:2])
    for name, value in keys.items():
        if value is not None:
            writer.add_key_value(name, value, gguf.GGUFValueType.get_type(value))
    for name, data in (tensors or {t.name: t.data for t in reader.tensors}).items():
        writer.add_tensor(rename(name), reshape(name, data))
    for name in extra:
        writer.add_tensor(name, np.zeros((32, 32), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return target
