"""Makes an installed gavel independent of the conda environment that built it. scripts/package --portable runs this.

    bundle_libraries.py ENVIRONMENT PREFIX

It copies the libraries into PREFIX/lib/gavel, and their licences into PREFIX/share/doc/gavel/licences.
"""

import json
import re
import shutil
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

GLIBC_LIBRARIES = {"libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "librt.so.1", "libutil.so.1"}
NEWEST_GLIBC = (2, 28)

# These are compiled into the programs, so no library shows them.
BUILT_IN_PACKAGES = {"libboost-headers", "libgcc", "libstdcxx", "nlohmann_json", "sqlitecpp", "sysroot_linux-64",
                     "tomlplusplus"}

# GCC's libraries come with only their exception to the GPL, and pugixml's licence is at the end of its header.
MORE_LICENCES = {"libgcc": "/usr/share/common-licenses/GPL-3", "libstdcxx": "/usr/share/common-licenses/GPL-3",
                 "pugixml": "include/pugixml.hpp"}

# gavel takes only the names of dates from ICU's 33 MB of data. These headers need none of the items below.
ICU_HEADERS = {"dtfmtsym", "locid", "uchar"}
UNUSED_ICU_ITEM = re.compile(rb"/(brkitr|coll|curr|lang|rbnf|region|translit|unit|zone)/|\.cnv$")


@dataclass
class Package:
    name: str
    version: str
    licence: str
    home: str
    files: list[Path]
    licence_files: list[Path]


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def conda_package(environment: Path, record_file: Path) -> Package:
    record = json.loads(record_file.read_text())
    info = Path(record["extracted_package_dir"]) / "info"
    files = [environment / name for name in record["files"]]
    licences = files_in(info / "licenses") + [file for file in files if file.parent.parent.name == "licenses"]
    if record["name"] in MORE_LICENCES:
        licences.append(environment / MORE_LICENCES[record["name"]])
    home = json.loads((info / "about.json").read_text()).get("home", "")
    # conda-forge labels ICU as MIT, which its licence only resembles.
    licence = "Unicode-3.0" if record["name"] == "icu" else record.get("license", "")
    return Package(record["name"], record["version"], licence, home, files, licences)


def debian_packages(environment: Path) -> list[Package]:
    """Those that scripts/setup-libnats adds."""
    return [Package(name, "Debian 12's", licence, home, list(environment.glob(f"lib/{name}.so*")),
                    files_in(environment / "share/licenses" / name))
            for name, licence, home in [("libnats", "Apache-2.0", "https://github.com/nats-io/nats.c"),
                                        ("libprotobuf-c", "BSD-2-Clause", "https://github.com/protobuf-c/protobuf-c")]]


def needed_libraries(environment: Path, program: Path) -> set[Path]:
    listing = subprocess.check_output([shutil.which("ldd") or "ldd", program], text=True,
                                      env={"LD_LIBRARY_PATH": str(environment / "lib")})
    names = set(re.findall(r"^\s*([^\s/]+) => ", listing, re.MULTILINE)) - GLIBC_LIBRARIES
    return {environment / "lib" / name for name in names}


def need_by_name(environment: Path, file: Path, libraries: set[Path]) -> None:
    """The linker records the whole path of a library that states no name of its own, as SQLite's does not."""
    patchelf = environment / "bin/patchelf"
    names = {library.resolve(): library.name for library in libraries}
    for needed in subprocess.check_output([patchelf, "--print-needed", file], text=True).splitlines():
        if needed.startswith("/"):
            subprocess.check_call([patchelf, "--replace-needed", needed, names[Path(needed).resolve()], file])


def blank_unused_icu_items(library: Path) -> None:
    """Zeros compress to nothing, and ICU refuses an item that lacks its header."""
    sources = [file for file in (Path(__file__).parent.parent / "runner").rglob("*.?pp")]
    headers = {name.decode() for file in sources for name in re.findall(rb"<unicode/(\w+)\.h>", file.read_bytes())}
    if not headers <= ICU_HEADERS:
        sys.exit(f"{__file__}: see which of ICU's data these headers need: {', '.join(headers - ICU_HEADERS)}")
    data = bytearray(library.read_bytes())
    # The header starts with its own size, 12 bytes before the format's name. A table of contents follows it.
    header = data.index(b"CmnD") - 12
    table = header + struct.unpack_from("<H", data, header)[0]
    count = struct.unpack_from("<I", data, table)[0]
    entries = [struct.unpack_from("<II", data, table + 4 + 8 * index) for index in range(count)]
    for (name, start), (_, end) in zip(entries, entries[1:]):
        if UNUSED_ICU_ITEM.search(data[table + name:data.index(0, table + name)]):
            data[table + start:table + end] = bytes(end - start)
    library.write_bytes(data)


def forget_environment(environment: Path, file: Path) -> None:
    """Libraries look for their settings where they were installed, and on another machine anyone might own that path.

    They get /usr/lib instead, padded to the same length. Debian and Ubuntu keep their certificates in /usr/lib/ssl.
    """
    data = file.read_bytes()
    for path in {bytes(environment), bytes(environment.resolve())}:
        data = data.replace(path, b"/usr/lib".ljust(len(path), b"/"))
    file.write_bytes(data)


def require_old_glibc(file: Path) -> None:
    for major, minor in re.findall(rb"\0GLIBC_(\d+)\.(\d+)", file.read_bytes()):
        if (int(major), int(minor)) > NEWEST_GLIBC:
            sys.exit(f"{file} needs glibc {int(major)}.{int(minor)}")


def write_licences(packages: list[Package], folder: Path) -> None:
    lines = ["# Libraries", "",
             "gavel's tarball holds these libraries. Each folder here has one's licence, and its home has its source.",
             "", "| Library | Version | Licence | Home |", "| --- | --- | --- | --- |"]
    for package in sorted(packages, key=lambda package: package.name):
        # SQLite is in the public domain, and has a blessing in place of a licence.
        if not package.licence_files and package.licence != "blessing":
            sys.exit(f"{package.name} came without its licence")
        for file in package.licence_files:
            (folder / package.name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / package.name / file.name)
        lines.append(f"| {package.name} | {package.version} | {package.licence} | {package.home} |")
    (folder / "README.md").write_text("\n".join(lines) + "\n")


def bundle(environment: Path, prefix: Path) -> None:
    folder = prefix / "lib/gavel"
    folder.mkdir(parents=True)
    # An RPATH, unlike a RUNPATH, comes before the user's LD_LIBRARY_PATH.
    search_paths = {prefix / "bin/gavel": "$ORIGIN/../lib/gavel",
                    prefix / "libexec/gavel/gavel-helper": "$ORIGIN/../../lib/gavel"}
    libraries = {library for program in search_paths for library in needed_libraries(environment, program)}
    for library in libraries:
        copy = folder / library.name
        subprocess.check_call([environment / "bin/x86_64-conda-linux-gnu-strip", "-o", copy, library])
        search_paths[copy] = "$ORIGIN"
    for file, path in search_paths.items():
        need_by_name(environment, file, libraries)
        subprocess.check_call([environment / "bin/patchelf", "--force-rpath", "--set-rpath", path, file])
    # It is loaded into the user's own Python, and needs only glibc.
    module = prefix / "libexec/gavel/gavel-warm.so"
    subprocess.check_call([environment / "bin/patchelf", "--remove-rpath", module])

    blank_unused_icu_items(next(folder.glob("libicudata.*")))
    for file in [*search_paths, module]:
        forget_environment(environment, file)
        require_old_glibc(file)
    subprocess.check_call([prefix / "bin/gavel", "--version"], env={"LD_BIND_NOW": "1"})

    installed = [conda_package(environment, record) for record in environment.glob("conda-meta/*.json")]
    originals = {library.resolve() for library in libraries}
    used = [package for package in installed + debian_packages(environment)
            if package.name in BUILT_IN_PACKAGES
            or any(file.parent.resolve() / file.name in originals for file in package.files if ".so" in file.name)]
    write_licences(used, prefix / "share/doc/gavel/licences")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    bundle(Path(sys.argv[1]).absolute(), Path(sys.argv[2]))
