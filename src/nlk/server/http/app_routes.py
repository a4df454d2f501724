"""The files of a build, by which a server's own address is installable."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles

from nlk.client.document import build_folder
from nlk.device.site.folder import BuiltApp
from nlk.device.site.manifest import manifest_files
from nlk.device.site.service_worker import SERVICE_WORKER
from nlk.server.http.client_routes import FOR_EVER


def app_routes(app: BuiltApp) -> list[BaseRoute]:
    """The folder may hold other things, such as a repository. Those are not served."""
    at_root = StaticFiles(directory=app.folder)
    own = StaticFiles(directory=app.folder / build_folder(app.id))

    async def root_file(request: Request) -> Response:
        return await at_root.get_response(at_root.get_path(request.scope), request.scope)

    async def build_file(request: Request) -> Response:
        response = await own.get_response(request.path_params["path"], request.scope)
        response.headers["Cache-Control"] = FOR_EVER
        return response

    return [
        *(Route(f"/{name}", root_file) for name in (SERVICE_WORKER, *manifest_files())),
        Route(f"/{build_folder(app.id)}/{{path:path}}", build_file),
    ]
