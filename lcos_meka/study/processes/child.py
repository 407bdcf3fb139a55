"""The process in which cells run. It has its own JVM, and can be killed when a cell takes too long."""

import pickle

from lcos_meka._utils.errors import explain
from lcos_meka._utils.pipes import serve
from lcos_meka._utils.records import Record

GREETING = b"lcos-meka study worker\n"


def main() -> None:
    from lcos_meka.java.jvm import start_jvm
    from lcos_meka.methods.registry import needs_java
    from lcos_meka.study.evaluation import Fold

    held: Record = {}

    def answer(request: bytes) -> bytes:
        step, argument = pickle.loads(request)
        result = {}
        try:
            if step == "data":
                held["data"] = argument
            elif step == "resample":
                held["fold"] = None  # Frees the last fold's rows first.
                held["fold"] = Fold(held["data"], argument)
            elif step == "start Java":
                if needs_java(argument.build()):
                    start_jvm()
            else:
                result = held["fold"].score(argument)
        except Exception as error:  # The cell is recorded as failed, and the study goes on.
            return pickle.dumps({"status": "failed", "error": explain(error)})
        return pickle.dumps({"status": "done", **result})

    serve(answer, GREETING)


if __name__ == "__main__":
    main()
