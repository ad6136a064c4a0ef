"""Describe the API to the workbench, from a descriptor set on standard input.

`rpcs` prints the module that names each RPC's service. `types` prints the types of the messages as Connect JSON, which
only `tsc` reads.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
)

PACKAGE = "termspace.v1"
HEADER = "// Generated from proto/ by proto/javascript.py. Do not edit."
SCALARS = {
    FieldDescriptorProto.TYPE_BOOL: "boolean",
    FieldDescriptorProto.TYPE_BYTES: "string",
    FieldDescriptorProto.TYPE_STRING: "string",
    FieldDescriptorProto.TYPE_DOUBLE: "number",
    FieldDescriptorProto.TYPE_FLOAT: "number",
    FieldDescriptorProto.TYPE_INT32: "number",
    FieldDescriptorProto.TYPE_UINT32: "number",
    # An answer has these as strings, and a request may have them as numbers.
    FieldDescriptorProto.TYPE_INT64: "(string | number)",
    FieldDescriptorProto.TYPE_UINT64: "(string | number)",
}
WELL_KNOWN = {".google.protobuf.Timestamp": "string", ".google.protobuf.Struct": "Record<string, any>"}


def rpcs(files: Sequence[FileDescriptorProto]) -> Iterator[str]:
    yield "export const SERVICE_OF = {"
    for file in files:
        for service in file.service:
            for method in service.method:
                yield f'  {method.name}: "{PACKAGE}.{service.name}",'
    yield "};"


def types(files: Sequence[FileDescriptorProto]) -> Iterator[str]:
    yield "declare namespace pb {"
    for file in files:
        yield from _declarations(file.message_type, file.enum_type)
    yield "interface Rpcs {"
    for method in (method for file in files for service in file.service for method in service.method):
        request, response = _named(method.input_type), _named(method.output_type)
        streams = "true" if method.server_streaming else "false"
        yield f"  {method.name}: {{ request: {request}; response: {response}; streams: {streams} }};"
    yield "}"
    yield "}"


def _declarations(messages: Iterable[DescriptorProto], enums: Iterable[EnumDescriptorProto]) -> Iterator[str]:
    for enum in enums:
        values = " | ".join(f'"{value.name}"' for value in enum.value)
        yield f"type {enum.name} = {values};"
    for message in messages:
        # JSON leaves out whatever has its default value, so every field is optional.
        yield f"interface {message.name} {{"
        yield from (f"  {field.json_name}?: {_field_type(field, message)};" for field in message.field)
        yield "}"
        yield f"namespace {message.name} {{"
        yield from _declarations(message.nested_type, message.enum_type)
        yield "}"


def _field_type(field: FieldDescriptorProto, message: DescriptorProto) -> str:
    single = _named(field.type_name) if field.type_name else SCALARS[field.type]
    maps = {nested.name for nested in message.nested_type if nested.options.map_entry}
    if field.type_name.rpartition(".")[2] in maps:
        return f'Record<string, {single}["value"]>'
    return f"{single}[]" if field.label == FieldDescriptorProto.LABEL_REPEATED else single


def _named(full_name: str) -> str:
    return WELL_KNOWN.get(full_name) or full_name.replace(f".{PACKAGE}.", "pb.")


if __name__ == "__main__":
    own_files = [file for file in FileDescriptorSet.FromString(sys.stdin.buffer.read()).file if file.package == PACKAGE]
    describe = {"rpcs": rpcs, "types": types}[sys.argv[1]]
    print(HEADER, *describe(own_files), sep="\n")
