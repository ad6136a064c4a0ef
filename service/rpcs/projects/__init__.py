"""The RPCs of ProjectService."""

from service.rpc import Access, Caching, Rpc
from service.rpcs.projects import building, files, listing

RPCS: dict[str, Rpc] = {
    "DescribeCaller": Rpc(listing.describe_caller, Access.ANYONE, Caching.NEVER),
    "ListProjects": Rpc(listing.list_projects, Access.ANYONE, Caching.NEVER),
    "SaveProject": Rpc(listing.save_project, Access.MANAGE, Caching.NEVER),
    "DeleteProject": Rpc(listing.delete_project, Access.MANAGE, Caching.NEVER),
    "UploadFile": Rpc(files.upload_file, Access.MANAGE, Caching.NEVER),
    "ListFiles": Rpc(files.list_files, Access.MANAGE, Caching.NEVER),
    "DeleteFiles": Rpc(files.delete_files, Access.MANAGE, Caching.NEVER),
    "StartBuild": Rpc(building.start_build, Access.MANAGE, Caching.NEVER),
    "CancelBuild": Rpc(building.cancel_build, Access.MANAGE, Caching.NEVER),
    "ActivateBuild": Rpc(building.activate_build, Access.MANAGE, Caching.NEVER),
}
