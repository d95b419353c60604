"""Answers each line of JSON on stdin with one line of JSON on stdout, by asking SymPy."""

import os
import sys

# A user's own sympy.py must never be imported, even when PYTHONPATH names the working directory.
HERE = os.path.dirname(os.path.realpath(__file__))
sys.path[:] = [HERE] + [entry for entry in sys.path if os.path.realpath(entry) != os.path.realpath(os.curdir)]

import json
import signal
import threading
import time
import warnings

PR_SET_PDEATHSIG = 1


def die_with_parent():
    if sys.platform == "linux":
        try:
            import ctypes

            ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        except (ImportError, OSError, AttributeError):
            pass  # The thread below still notices, unless native code holds the interpreter.
    parent = os.environ.get("TRUTH_HARNESS_PARENT_PID")
    if parent and sys.platform != "win32":
        threading.Thread(target=watch, args=(int(parent),), daemon=True).start()


def watch(parent):
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def say(message):
    sys.__stdout__.write(json.dumps(message, separators=(",", ":")) + "\n")
    sys.__stdout__.flush()


def main():
    die_with_parent()
    sys.stdout = sys.stderr
    warnings.simplefilter("ignore")
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    try:
        import sympy
    except ImportError:
        return say({"ready": False, "reason": sys.executable + " has no SymPy"})
    sys.dont_write_bytecode = True
    from questions import answer

    say({"ready": True, "version": sympy.__version__})
    for line in sys.stdin:
        say(answer(json.loads(line)))


main()
