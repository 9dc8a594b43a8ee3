"""The server inside GIMP: runs the functions that a Session sends, one at a time."""

import builtins
import functools
import gc
import importlib
import marshal
import pickle
import traceback
import types

from tests.gimp import gimp_helpers


def _deserialize_function(module, code, defaults, closure):
    """Inverts session._serialize_function(). The function's globals are those of its module."""
    module_globals = vars(importlib.import_module(module))
    if b"@pytest_ar" in code:  # asserts that pytest has rewritten refer to these globals
        module_globals |= {
            "@pytest_ar": importlib.import_module("_pytest.assertion.rewrite"),
            "@py_builtins": builtins,
        }
    return types.FunctionType(
        marshal.loads(code), module_globals, None, defaults, tuple(map(types.CellType, closure))
    )


def _handle_request(request):
    """Runs a pickled call, and returns a pickled (result, error) pair."""
    try:
        function, arguments, keyword_arguments = pickle.loads(request)
        return pickle.dumps((_deserialize_function(*function)(*arguments, **keyword_arguments), None))
    except BaseException as error:
        picklable_error = (
            error if type(error) in (gimp_helpers.EffectError, AssertionError) else RuntimeError(repr(error))
        )
        picklable_error.add_note("Inside GIMP:\n" + traceback.format_exc())
        return pickle.dumps((None, picklable_error))


def _record_created_images(image_ids):
    """Wraps the libgimp functions that can create an image, so that they add its ID to image_ids."""
    gimp = gimp_helpers.Gimp

    def wrap(function):
        @functools.wraps(function)
        def record(*arguments, **keyword_arguments):
            result = function(*arguments, **keyword_arguments)
            is_array = isinstance(result, gimp.ValueArray)
            values = [result.index(i) for i in range(result.length())] if is_array else [result]
            image_ids.update(value.get_id() for value in values if isinstance(value, gimp.Image))
            return result

        return record

    for owner, name in [(gimp.Image, "new"), (gimp.Image, "new_with_precision"), (gimp, "file_load")]:
        function = wrap(getattr(owner, name))
        setattr(owner, name, function if owner is gimp else staticmethod(function))
    for owner, name in [(gimp.Image, "duplicate"), (gimp.Procedure, "run")]:
        setattr(owner, name, wrap(getattr(owner, name)))


def serve(requests_path, responses_path, has_user_interface):
    """After each call, deletes the images that it created; GIMP keeps those that have a display.

    Without a user interface, every image comes from a call, including a killed plug-in's. With one, a plug-in
    started from the menu may be filling an image at the same time.
    """
    with open(requests_path, "rb") as requests, open(responses_path, "wb") as responses:
        gimp_helpers.import_libraries()
        created_image_ids = set()
        if has_user_interface:
            _record_created_images(created_image_ids)
        while requests.peek(1):
            response = _handle_request(pickle.load(requests))
            # Free GeglBuffers first: GIMP kills this process if one outlives its layer.
            gc.collect()
            for image in gimp_helpers.Gimp.get_images():
                if not has_user_interface or image.get_id() in created_image_ids:
                    image.delete()
            created_image_ids.clear()
            responses.write(response)
            responses.flush()
