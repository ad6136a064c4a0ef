"""The caller, and her projects."""

from langcodes import tag_is_valid

from service.call import Call
from termspace import pb
from termspace.base.files import CLUTTER
from termspace.errors import InvalidInputError
from termspace.language.codes import code_of
from termspace.language.dictionary import is_valid
from termspace.language.term import MAX_TERM_LENGTH
from termspace.store.builds.listing import BuildInfo
from termspace.store.projects import jobs, removal, uploads
from termspace.store.projects import listing as projects

_VOCABULARY_SIZES = range(100, 50_001)


def describe_caller(call: Call, _: pb.DescribeCallerRequest) -> pb.DescribeCallerResponse:
    if not call.token:
        return pb.DescribeCallerResponse(may_edit=True, may_manage=True)
    token = call.token
    return pb.DescribeCallerResponse(name=token.name, may_edit=token.may_edit, may_manage=token.scope.everything)


def list_projects(call: Call, _: pb.ListProjectsRequest) -> pb.ListProjectsResponse:
    return pb.ListProjectsResponse(
        projects=_projects(call).values(),
        worker=jobs.has_worker(call.catalogue.database),
        max_file_bytes=uploads.MOST_FILE_BYTES,
        max_space_bytes=uploads.MOST_SPACE_BYTES,
        max_files=uploads.MOST_FILES,
        encoder=jobs.can_encode(call.catalogue.database),
        clutter_pattern=CLUTTER,
    )


def save_project(call: Call, request: pb.SaveProjectRequest) -> pb.SaveProjectResponse:
    title = " ".join(request.title.split())
    if (title or not request.name) and not is_valid(title):
        raise InvalidInputError(f"give the project a title of 1 to {MAX_TERM_LENGTH} characters")
    options = _options(request.options) if request.HasField("options") else None
    languages = list(map(_language, request.languages))
    name = projects.save_project(call.catalogue.database, request.name, title, languages, options)
    return pb.SaveProjectResponse(project=_projects(call)[name])


def delete_project(call: Call, request: pb.DeleteProjectRequest) -> pb.DeleteProjectResponse:
    removal.delete_project(call.catalogue.database, request.name)
    call.catalogue.refresh()
    return pb.DeleteProjectResponse()


def _projects(call: Call) -> dict[str, pb.Project]:
    """By name. The spaces of configuration files that share a termbase are one too."""
    database = call.catalogue.database
    current, stored = jobs.current_jobs(database), projects.read_projects(database)
    if any(job.build > max(call.view.builds, default=0) for job in current.values()):
        call.catalogue.refresh()  # or a job would be done while its space is still unknown
    visible = call.catalogue.view.visible(call.token)
    manages = not call.token or call.token.scope.everything

    shown = {}
    for project in stored.values():
        spaces = [
            _space(space, visible.get(space.name), current.get(space.name))
            for space in project.spaces
            if manages or space.name in visible
        ]
        if spaces:
            options = pb.Project.Options(**project.options._asdict())
            shown[project.name] = pb.Project(name=project.name, title=project.title, spaces=spaces, options=options)

    uploaded = {space.name for project in stored.values() for space in project.spaces}
    first_builds = {build.space: build.id for build in call.view.builds.values()}  # they come newest first
    configured: dict[str, pb.Project] = {}
    for name in sorted(visible.keys() - uploaded, key=lambda name: first_builds.get(name, visible[name].id)):
        build = visible[name]
        alone = pb.Project(name=build.termbase, title=build.termbase)
        message = shown.get(build.termbase) or configured.setdefault(build.termbase, alone)
        message.spaces.add(name=name, language=build.language, build=build.id, preliminary=build.preliminary)
    return configured | shown


def _space(space: projects.ProjectSpace, build: BuildInfo | None, job: jobs.Job | None) -> pb.Project.Space:
    message = pb.Project.Space(
        name=space.name, language=space.language, uploaded=True, files=space.files, outdated=space.outdated
    )
    if build:
        message.build, message.preliminary = build.id, build.preliminary
    if job:
        state = pb.Job.State.Value(f"STATE_{job.state.upper()}")
        message.job.CopyFrom(
            pb.Job(id=job.id, state=state, stage=job.stage, progress=job.progress, error=job.error, build=job.build)
        )
        message.job.create_time.FromDatetime(job.created_at)
    return message


def _options(options: pb.Project.Options) -> projects.Options:
    size = options.vocabulary_size or projects.Options().vocabulary_size
    if size not in _VOCABULARY_SIZES:
        raise InvalidInputError(f"vocabulary_size must be from {_VOCABULARY_SIZES[0]} to {_VOCABULARY_SIZES[-1]:,}")
    return projects.Options(size, options.encoder)


def _language(tag: str) -> str:
    code = code_of(tag[:40])
    if not (tag_is_valid(code) and code.isalpha() and len(code) <= 3) or code == "und":
        raise InvalidInputError(f"{tag[:40]!r} is no language; use an ISO 639 code such as 'en' or 'fr'")
    return code
