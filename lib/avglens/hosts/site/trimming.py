"""The Python that a visitor downloads, less what the app never runs."""

import shutil
from pathlib import Path

import avglens
from avglens.hosts.site.runtimes import WHEELS, unpacked

_STANDARD_LIBRARY = """
    _pydatetime.py _pydecimal.py _pyio.py _pyrepl antigravity.py argparse.py asyncio/__main__.py
    asyncio/proactor_events.py asyncio/tools.py asyncio/windows_* bdb.py cProfile.py cmd.py code.py compileall.py
    concurrent/futures/process.py concurrent/interpreters configparser.py ctypes dbm doctest.py email encodings/cp0*
    encodings/cp1[01]* encodings/cp4[0-2]* encodings/cp[578]* encodings/euc* encodings/iso* encodings/koi* filecmp.py
    fileinput.py ftplib.py getopt.py getpass.py gettext.py html/parser.py http imaplib.py importlib/metadata
    importlib/resources logging/config.py logging/handlers.py mailbox.py modulefinder.py multiprocessing netrc.py
    optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py pyclbr.py pydoc.py runpy.py shelve.py
    smtplib.py socketserver.py sqlite3 stringprep.py symtable.py tabnanny.py tarfile.py timeit.py trace.py
    tracemalloc.py unittest urllib/robotparser.py wave.py wsgiref xml/dom xmlrpc zipapp.py zoneinfo
"""
_LIBRARIES = """
    **/*-linux-gnu.so **/*.c **/*.pxd **/*.pyi **/tests *.dist-info jinja2/ext.py jinja2/sandbox.py
    numpy/_core/_*_tests.* numpy/_core/_simd.* numpy/_core/include numpy/_core/lib numpy/_pyinstaller numpy/conftest.py
    numpy/f2py numpy/fft numpy/lib/recfunctions.py numpy/linalg/*.so numpy/ma/mrecords.py numpy/ma/testutils.py
    numpy/polynomial numpy/random numpy/testing segno/cli.py segno/helpers.py
"""
_APP = (
    "**/__pycache__ **/*.js **/*.ts ui/**/*.css hosts/[!_]*.py hosts/notebook hosts/streamlit reading/sources/arrow.py"
)
# Imported, by numpy and by segno, and never called; and numpy's docstrings.
_EMPTIED = ("numpy/linalg/_umath_linalg.py", "urllib/request.py", "numpy/_core/_add_newdocs.py")


def gather(downloads: Path, stage: Path) -> None:
    """Fills `stage` with the folders libraries, the standard one among them, and app."""
    shutil.unpack_archive(unpacked("pyodide", downloads) / "python_stdlib.zip", stage / "libraries")
    for name in WHEELS:
        shutil.copytree(unpacked(name, downloads), stage / "libraries", dirs_exist_ok=True)
    shutil.copytree(Path(avglens.__file__).parent, stage / "app/avglens")
    for folder, patterns in (("libraries", _STANDARD_LIBRARY + _LIBRARIES), ("app/avglens", _APP)):
        for pattern in patterns.split():
            for path in list((stage / folder).glob(pattern)):
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)
    for module in _EMPTIED:
        (stage / "libraries" / module).write_bytes(b"")
