"""What every endpoint shares: one error shape, paged lists and checked input."""

import logging
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from drf_spectacular.openapi import AutoSchema
from rest_framework import exceptions, serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.permissions import SAFE_METHODS
from rest_framework.response import Response
from rest_framework.views import APIView, exception_handler

from annotator.lib import disk
from annotator.lib.errors import DiskFull, Refused
from models_ml.errors import InputError

logger = logging.getLogger(__name__)

#: The largest id that every supported database can look up.
MAX_ID = 2**31 - 1


class Shape(serializers.Serializer[Any]):
    """Describes a request or a reply that is not one model's row."""


class Problem(Shape):
    code = serializers.CharField()
    message = serializers.CharField()

    def get_fields(self) -> dict[str, Any]:
        # Declared here because a serializer has an attribute called `fields` of its own.
        by_field = serializers.DictField(
            child=serializers.ListField(child=serializers.CharField()), required=False
        )
        return {**super().get_fields(), "fields": by_field}


class Error(Shape):
    error = Problem()


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 1000


class Schema(AutoSchema):
    """Adds the error shape to every operation."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        if operation := super().get_operation(*args, **kwargs):
            error = {"schema": self.resolve_serializer(Error(), "response").ref}
            content = dict.fromkeys(self.map_renderers("media_type"), error)
            operation["responses"]["default"] = {"content": content, "description": ""}
        return operation


class Endpoint(APIView):
    pagination_class = Pagination

    def read(self, shape: type[serializers.Serializer[Any]], **options: Any) -> dict[str, Any]:
        """The request's body, checked."""
        return _checked(shape(data=self.request.data, **options))

    def query(self, shape: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        """The request's query string, checked."""
        return _checked(shape(data=self.request.query_params.dict()))

    def page(self, rows: Any, show: Callable[[Sequence[Any]], Any]) -> Response:
        """One page of `rows`; `show` turns the page's rows into JSON values."""
        pages = self.pagination_class()
        return pages.get_paginated_response(show(pages.paginate_queryset(rows, self.request) or []))

    def page_of(self, rows: Any, shape: type[serializers.Serializer[Any]]) -> Response:
        return self.page(rows, lambda page: shape(page, many=True).data)


def _checked(serializer: serializers.Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def error_body(code: str, message: str, **more: Any) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, **more}}


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if disk.is_full(error):
        logger.error("The disk is full: %s", error)
        error = DiskFull()
    if isinstance(error, Refused):
        at_field = {"fields": {error.field: [str(error)]}} if error.field else {}
        return Response(error_body(error.code, str(error), **at_field), error.status)
    if isinstance(error, InputError):
        return Response(error_body("invalid", str(error)), 400)
    if isinstance(error, RequestDataTooBig):
        return Response(error_body("too_large", "The request is too large."), 413)
    if isinstance(error, SuspiciousOperation | RecursionError):
        return Response(error_body("invalid", "The request could not be read."), 400)
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database failed: %s", error)
        message = "The database is not available. Try again shortly."
        if context["request"].method not in SAFE_METHODS:
            # It can fail during the commit, or after it while the reply is read.
            message += " Your last change may or may not have been stored."
        return Response(error_body("unavailable", message), 503)
    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        fields: dict[str, list[str]] = {}
        for path, message in _flatten(error.detail):
            fields.setdefault(path, []).append(message)
        response.data = error_body("invalid", first_problem(error.detail), fields=fields)
    else:
        detail = response.data["detail"]
        response.data = error_body(detail.code, str(detail))
    return response


def first_problem(detail: Any) -> str:
    path, message = next(_flatten(detail))
    return f"{path}: {message}" if path else message


def _flatten(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, str):
        yield _encodable(path), _encodable(detail)
        return
    for key, value in detail.items() if isinstance(detail, dict) else enumerate(detail):
        same_field = key == "non_field_errors" or (isinstance(key, int) and isinstance(value, str))
        yield from _flatten(value, path if same_field else f"{path}.{key}".lstrip("."))


def _encodable(text: str) -> str:
    """An error may quote the request, and JSON can carry half of a Unicode character."""
    return text.encode(errors="replace").decode()
