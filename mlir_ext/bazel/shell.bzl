"""Text in the scripts that our rules write."""

visibility("//mlir_ext/...")

def quote(text):
    return "'" + text.replace("'", "'\\''") + "'"
