"""Upload, list and remove a space's documents."""

import io
import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

from service.call import Call
from service.limits import check_count, page_size
from termspace import pb
from termspace.base.files import is_clutter
from termspace.errors import InvalidInputError
from termspace.store.projects import uploads
from termspace.store.projects.removal import remove_files
from termspace.store.projects.uploads import MB, MOST_FILE_BYTES, MOST_FILES, MOST_SPACE_BYTES

_NAME_IS_UTF8 = 0x800
_LONGEST_NAME = 255
_LONGEST_PROBLEM = 1000
_PAGE_BYTES = 3 * 2**20


def upload_file(call: Call, request: pb.UploadFileRequest) -> pb.UploadFileResponse:
    database, name, end = call.catalogue.database, _name(request.name), request.offset + len(request.data)
    size = request.size if request.upload_id else len(request.data)
    _check_size(name, size)
    if end > size or len(request.upload_id) > _LONGEST_NAME or "\0" in request.upload_id:
        raise InvalidInputError("a file in parts needs a short upload_id and its whole size in each part")
    if end < size:
        uploads.add_part(database, request.space, request.upload_id, request.offset, request.data)
        return pb.UploadFileResponse()
    with uploads.earlier_parts(database, request.space, request.upload_id, request.offset) as earlier:
        data = earlier + request.data
        files = _unzipped(name, data) if name.lower().endswith(".zip") else [(name, data)]
        added = uploads.add_uploads(database, request.space, files)
    return pb.UploadFileResponse(added=added.new, unchanged=added.unchanged)


def list_files(call: Call, request: pb.ListFilesRequest) -> pb.ListFilesResponse:
    """The token is the last name of its page, so pages join up whatever is added or removed meanwhile."""
    limit = page_size(request.limit, default=MOST_FILES, most=MOST_FILES)
    if "\0" in request.page_token:
        raise InvalidInputError("page_token is malformed; send the previous page's next_page_token")
    response, size = pb.ListFilesResponse(), 0
    for upload in uploads.read_uploads(call.catalogue.database, request.space, after=request.page_token):
        if len(response.files) == limit or size > _PAGE_BYTES:
            response.next_page_token = response.files[-1].name
            break
        problem = upload.problem[:_LONGEST_PROBLEM]
        message = response.files.add(name=upload.name, size=upload.size, words=upload.words, problem=problem)
        message.upload_time.FromDatetime(upload.uploaded_at)
        size += message.ByteSize()
    return response


def delete_files(call: Call, request: pb.DeleteFilesRequest) -> pb.DeleteFilesResponse:
    check_count(request.names, "names", MOST_FILES)
    remove_files(call.catalogue.database, request.space, [name for name in request.names if "\0" not in name])
    call.catalogue.refresh()
    return pb.DeleteFilesResponse()


def _unzipped(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """Sizes are checked before anything is unpacked, and no member unpacks past the size that it states."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        members = [member for member in archive.infolist() if _is_document(_path_of(member))]
        if not members:
            raise InvalidInputError(f"{name}: it holds no files")
        if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_SPACE_BYTES:
            raise InvalidInputError(
                f"{name}: a space may have {MOST_FILES:,} files of {MOST_SPACE_BYTES // MB:,} MB in all"
            )
        for member in members:
            _check_size(_name(_path_of(member)), member.file_size)
            with archive.open(member) as file:
                yield _name(_path_of(member)), file.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, EOFError, OSError, ValueError):
        raise InvalidInputError(f"{name}: damaged or password-protected; unpack it, and add its files") from None


def _path_of(member: zipfile.ZipInfo) -> str:
    """Macs and many Linux tools write UTF-8 without saying so, and older Windows tools write backslashes."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _is_document(path: str) -> bool:
    return not path.endswith("/") and not any(is_clutter(part) for part in path.split("/") if part not in (".", ".."))


def _name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if not 0 < len(name) <= _LONGEST_NAME or any(unicodedata.category(c) == "Cc" for c in name):
        raise InvalidInputError(f"a file's name must have 1 to {_LONGEST_NAME} printable characters: {name[:63]!r}")
    return name


def _check_size(name: str, size: int) -> None:
    if size > MOST_FILE_BYTES:
        raise InvalidInputError(f"{name}: a file may have {MOST_FILE_BYTES // MB} MB at most; split it")
