"""From files to consistent files: `consistency`, its report in a browser, and `edit`."""

from uneven_memory import UNEVEN, UNIFIED


def test_the_saved_glossary_unifies_the_files(page, command, write, tmp_path):
    memory = write("memory.csv", UNEVEN)
    assert command("consistency", memory.name, "--report", "terms.html").exit_code == 1
    page.open(tmp_path / "terms.html")
    assert (page.texts("#rows h3"), page.texts(".word b")) == (["battery"], ["Akku", "Batterie"])
    page.press("j", "1")
    write("unified.csv", page.download("#save-glossary", "unified.csv"))

    assert command("edit", memory.name, "-g", "unified.csv", "--in-place").exit_code == 0
    assert memory.read_text(encoding="utf-8") == UNIFIED
    assert command("consistency", memory.name, "--report", "terms.html").exit_code == 0
    page.open(tmp_path / "terms.html")
    assert page.texts("#range") == ["No inconsistent term was found."]
