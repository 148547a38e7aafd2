"""From DeepL's official client, through the gateway, to Debian's apertium-apy with apertium-eng-spa."""

import os
import subprocess
from pathlib import Path

import deepl
import pytest

# Installing the package starts a service on all interfaces, so it may only be unpacked.
PACKAGES = Path(os.environ.get("APERTIUM_APY", "/"), "usr/lib/python3/dist-packages")
MODES = Path("/usr/share/apertium/modes")
# Its own command listens on all interfaces.
ON_LOOPBACK = """
import sys
sys.path.insert(0, sys.argv.pop(1))
from apertium_apy import apy
from tornado import httpserver, ioloop, netutil
sockets = netutil.bind_sockets(0, "127.0.0.1")
httpserver.HTTPServer(apy.setup_application(apy.parse_args(sys.argv[1:]))).add_sockets(sockets)
print(sockets[0].getsockname()[1], flush=True)
ioloop.IOLoop.current().start()
"""


@pytest.fixture
def apertium(tmp_path):
    if not ((PACKAGES / "apertium_apy").exists() and (MODES / "eng-spa.mode").exists()):
        pytest.skip("needs Debian's apertium-apy and apertium-eng-spa")
    command, env = ["/usr/bin/python3", "-I", "-c", ON_LOOPBACK, PACKAGES, MODES], os.environ | {"LC_ALL": "C.UTF-8"}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            server.terminate()


def test_end_to_end(apertium, start):
    client = start("apertium", apertium).deepl

    def spanish(text, **options):
        return client.translate_text(text, target_lang="ES", **options).text

    assert {"EN-GB", "EN-US", "ES"} <= {one.code for one in client.get_target_languages()}
    assert spanish("The new screens are **big**.") == "Las pantallas nuevas son **grandes**."
    glossary = client.create_glossary("ours", "EN", "ES", {"screen": "monitor"})
    assert (
        spanish("The new screens are big.", source_lang="EN", glossary=glossary) == "Los monitores nuevos son grandes."
    )
    marked = spanish("Remove the <b>empty battery</b> &amp; <x>the cover</x>.", tag_handling="xml", ignore_tags="x")
    assert marked == "Sacar el <b>acumulador vacío</b> &amp; <x>the cover</x>."
    english = client.translate_text("El color es rojo.", target_lang="EN-GB")
    assert (english.text, english.detected_source_lang) == ("The colour is red.", "ES")
    assert client.translate_text("El color es rojo.", target_lang="EN-US").text == "The color is red."
    with pytest.raises(deepl.DeepLException, match="does not translate into 'JA'"):
        client.translate_text("Hello", target_lang="JA")
