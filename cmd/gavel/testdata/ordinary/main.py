import os
import sys

checks = {}


def check(name):
    return lambda function: checks.setdefault(name, function)


def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1


@check("try temporary file")
def _():
    import tempfile
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile(dir=folder) as file:
        return file.write(b"42") == 2


@check("try nameless file")
def _():
    import tempfile
    with tempfile.TemporaryFile() as file:
        return file.write(b"42") == 2 and file.truncate(1) == 1


@check("try working folder")
def _():
    import pathlib, shutil
    pathlib.Path("a").write_text("héllo")
    shutil.copy2("a", "b")
    return sorted(os.listdir(".")) == ["a", "b"] and open("b").read() == "héllo"


@check("try database")
def _():
    import sqlite3
    base = sqlite3.connect("a.db")
    base.executescript("create table t(n); insert into t values (42);")
    return base.execute("select n from t").fetchone() == (42,)


@check("try threads")
def _():
    from concurrent.futures import ThreadPoolExecutor
    return sum(ThreadPoolExecutor(8).map(depth, range(10))) == 45


@check("try deep recursion in a thread")
def _():
    import threading
    sys.setrecursionlimit(1 << 20)
    threading.stack_size(1 << 27)
    found = []
    thread = threading.Thread(target=lambda: found.append(depth(50000)))
    thread.start()
    thread.join()
    return found == [50000]


@check("try deep recursion")
def _():
    sys.setrecursionlimit(1 << 20)
    return depth(50000) == 50000


@check("try raising the stack")
def _():
    import resource
    resource.setrlimit(resource.RLIMIT_STACK, (1 << 29, resource.RLIM_INFINITY))
    return True


@check("try process pool")
def _():
    import multiprocessing
    with multiprocessing.Pool(2) as pool:
        return pool.map(depth, [1, 2]) == [1, 2]


@check("try own sockets")
def _():
    import multiprocessing
    with multiprocessing.get_context("forkserver").Manager() as manager:
        return len(manager.list([1, 2, 3])) == 3


@check("try event loop")
def _():
    import asyncio
    return asyncio.run(asyncio.sleep(0.001, True))


@check("try shell command")
def _():
    import subprocess
    return subprocess.check_output("echo 42", shell=True) == b"42\n"


@check("try own interpreter")
def _():
    import subprocess
    return subprocess.check_output([sys.executable, "-c", "print(42)"]) == b"42\n"


@check("try locale")
def _():
    import locale
    locale.setlocale(locale.LC_ALL, "")
    return locale.getpreferredencoding().lower() == "utf-8"


@check("try time zone")
def _():
    import datetime, zoneinfo
    return datetime.datetime.fromtimestamp(0, zoneinfo.ZoneInfo("Asia/Tokyo")).hour == 9 and datetime.datetime.now().astimezone()


@check("try user name")
def _():
    import getpass, pathlib
    return getpass.getuser() and pathlib.Path.home().is_dir()


@check("try user database")
def _():
    import grp, pwd
    return pwd.getpwuid(os.getuid()).pw_name and grp.getgrgid(os.getgid()).gr_name


@check("try host name")
def _():
    import platform, socket
    return socket.gethostname() and platform.platform()


@check("try host address")
def _():
    import socket
    return socket.gethostbyname("localhost")


@check("try /dev/stdin")
def _():
    open("/dev/stdin").read()
    return os.fstat(0).st_size > 0


@check("try mapping the input")
def _():
    import mmap
    return mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline().startswith(b"try")


@check("try random numbers")
def _():
    import secrets, uuid
    return secrets.token_bytes(4) and uuid.uuid4() and uuid.uuid1()


@check("try processor count")
def _():
    return os.cpu_count() > 0


@check("try file types")
def _():
    import mimetypes
    return mimetypes.guess_type("a.html")[0] == "text/html"


@check("try timer")
def _():
    import signal, time
    rang = []
    signal.signal(signal.SIGALRM, lambda *_: rang.append(True))
    signal.setitimer(signal.ITIMER_REAL, 0.001)
    while not rang:
        time.sleep(0.001)
    return True


@check("try own source")
def _():
    return "own source" in open(__file__).read() and os.listdir(os.path.dirname(os.path.abspath(__file__)))


@check("try large output")
def _():
    os.write(1, b"1234567\n" * 300000)
    os._exit(0)


if __name__ == "__main__" and checks[input()]():
    print("ok")
