"""How many real mistakes gavel stress and gavel harden find, on material in the folder that MATERIAL names."""
import json
import os
import shutil
from pathlib import Path

from measure import figure, gavel, target

WRONG_FOLDERS = ("wrong_answer", "time_limit_exceeded", "run_time_error")


def material() -> Path:
    folder = os.environ.get("MATERIAL")
    if not folder or not Path(folder).is_dir():
        raise SystemExit("name a folder in MATERIAL: see docs/performance.md")
    return Path(folder).resolve()


def drafts(_work: Path) -> None:
    """The programs that gavel stress reports, from each problem's tests alone."""
    reported: dict[str, list[bool]] = {"wrong": [], "right": []}
    for reference in sorted(material().glob("*/reference.*")):
        problem = reference.parent
        for kind, findings in reported.items():
            for program in sorted(problem.glob(f"{kind}/*")):
                done = gavel("stress", problem / "tests", program, "--reference", reference, "--count", 1500,
                             "--seconds", 20, "--shrink-seconds", 0, "--no-explain", codes=(0, 1, 2, 3))
                findings.append("To reproduce it" in done.output)
                if findings[-1] != (kind == "wrong"):
                    what = "reported" if findings[-1] else "missed"
                    print(f"  {what:<10}{program.relative_to(problem.parent)}", flush=True)
    for kind, relation, bound in (("wrong", ">=", 0.9), ("right", "<=", 0.2)):
        findings = reported[kind]
        if findings:
            target(f"share reported of {len(findings)} {kind} programs", sum(findings) / len(findings), relation, bound)


def verdicts(package: Path, programs: list[Path], work: Path) -> list[str]:
    """Each program's verdict on the package, in their order."""
    handed_in = work / "programs"
    shutil.rmtree(handed_in, ignore_errors=True)
    handed_in.mkdir()
    for number, program in enumerate(programs):
        copy = handed_in / f"p{number}" / program.name
        copy.parent.mkdir()
        if program.is_dir():
            shutil.copytree(program, copy)
        else:
            shutil.copy(program, copy)
    gavel("grade", package, handed_in, "--no-explain", "--json", work / "results.json", codes=(0, 1, 3))
    results = json.loads((work / "results.json").read_text())
    found = {one["contestant"]: one["verdict"] for one in results["submissions"]}
    return [found.get(f"p{number}", "JE") for number in range(len(programs))]


def cut_to_samples(package: Path, copy: Path) -> None:
    """Keeps the samples, the validators, the accepted programs, and any input.spec."""
    shutil.copytree(package, copy, ignore=shutil.ignore_patterns("secret", "generators", *WRONG_FOLDERS))
    if (package / "generators/input.spec").exists():
        shutil.copy(package / "generators/input.spec", copy)
    (copy / "data/secret").mkdir()


def contests(work: Path) -> None:
    """The share of the juries' wrong programs that are rejected once gavel harden has seen only the samples."""
    total = by_samples = rejected = 0
    for settings in sorted(material().glob("**/problem.yaml")):
        package = settings.parent
        programs = sorted(one for folder in WRONG_FOLDERS for one in package.glob(f"submissions/{folder}/[!.]*"))
        if not programs:
            continue
        copy = work / "package" / package.name
        shutil.rmtree(copy.parent, ignore_errors=True)
        cut_to_samples(package, copy)
        before = verdicts(copy, programs, work)
        gavel("harden", copy, "--out", copy / "data/secret", codes=(0, 1, 2, 3))
        for program, first, verdict in zip(programs, before, verdicts(copy, programs, work)):
            if verdict in ("CE", "JE"):
                continue
            total += 1
            by_samples += first != "AC"
            rejected += verdict != "AC"
            if verdict == "AC":
                print(f"  missed    {program.relative_to(package.parent)}", flush=True)
    if total == 0:
        raise SystemExit("MATERIAL holds no Kattis package with a wrong program that can be run")
    figure("share that the samples alone reject", by_samples / total, "")
    target(f"share rejected of {total} wrong programs", rejected / total, ">=", 0.85)
