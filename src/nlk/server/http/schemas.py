"""The HTTP routes as OpenAPI, and the socket's messages as JSON Schema, both from their types."""

import re
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from nlk import __version__
from nlk.api.problems import Problem
from nlk.server.validation import INCOMING
from nlk.table.messages import Outgoing


class Api(Route):
    """A route that says what it ``takes`` and ``gives``: a type for JSON, or else a media type.

    ``gives`` may be a dictionary of those by status.
    """

    def __init__(
        self,
        request_line: str,
        endpoint: Callable[[Request], Awaitable[Response]],
        name: str | None = None,
        *,
        takes: Any = None,
        gives: Any,
    ) -> None:
        self.method, path = request_line.split()
        super().__init__(path, endpoint, methods=[self.method], name=name)
        self.takes, self.gives = takes, gives if isinstance(gives, dict) else {200: gives}


def openapi(routes: Iterable[object], prefix: str) -> dict[str, Any]:
    components: dict[str, Any] = {}

    def content(shape: Any) -> dict[str, Any]:
        if isinstance(shape, str):
            return {"content": {shape: {}}}
        schema = _schema(TypeAdapter(shape), "#/components/schemas/", components)
        return {"content": {"application/json": {"schema": schema}}}

    paths: dict[str, Any] = {}
    for route in (route for route in routes if isinstance(route, Api)):
        responses = {**route.gives, "default": Problem}
        paths.setdefault(route.path_format, {})[route.method.lower()] = {
            "operationId": route.name,
            "summary": route.endpoint.__doc__,
            "parameters": [
                {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
                for name in re.findall(r"\{(\w+)\}", route.path_format)
            ],
            "responses": {
                str(status): {"description": "Refused." if shape is Problem else "Done."}
                | content(shape)
                for status, shape in responses.items()
            },
        } | ({"requestBody": {"required": True} | content(route.takes)} if route.takes else {})
    about = "A table is played on the WebSocket /api/tables/{code}/socket: see /api/messages.json."
    return {
        "openapi": "3.1.0",
        "info": {"title": "NLK", "version": __version__, "description": about},
        "servers": [{"url": prefix or "/"}],
        "paths": paths,
        "components": {"schemas": components},
    }


def message_schema() -> dict[str, Any]:
    definitions: dict[str, Any] = {}
    definitions["Incoming"] = _schema(INCOMING, "#/$defs/", definitions)
    definitions["Outgoing"] = _schema(TypeAdapter(Outgoing), "#/$defs/", definitions)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A message on an NLK table's socket",
        "anyOf": [{"$ref": "#/$defs/Incoming"}, {"$ref": "#/$defs/Outgoing"}],
        "$defs": definitions,
    }


def _schema(shape: TypeAdapter[Any], home: str, definitions: dict[str, Any]) -> dict[str, Any]:
    """The shape's schema. The types that it refers to are added to ``definitions``, at ``home``."""
    schema = shape.json_schema(ref_template=home + "{model}")
    definitions.update(schema.pop("$defs", {}))
    return schema
