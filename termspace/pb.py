"""The messages and enums of all the services in proto/, under one name."""

# ruff: noqa: F403
from termspace.v1.checking_pb2 import *
from termspace.v1.entries_pb2 import *
from termspace.v1.equivalents_pb2 import *
from termspace.v1.extraction_pb2 import *
from termspace.v1.formats_pb2 import *
from termspace.v1.projects_pb2 import *
from termspace.v1.termbase_pb2 import *
from termspace.v1.termspace_pb2 import *  # last, so that DESCRIPTOR is this file's
