"""A small translation memory in which "battery" has two renderings, and the same with only the first."""

_ROWS = """\
Remove the battery.|Entnehmen Sie den Akku.
The battery is empty.|Der Akku ist leer.
Charge the battery every week.|Laden Sie den Akku jede Woche auf.
A new battery lasts longer.|Ein neuer Akku hält länger.
Never open the battery.|Öffnen Sie niemals den Akku.
Replace the old battery.|Ersetzen Sie die alte Batterie.|Ersetzen Sie den alten Akku.
The battery gets warm.|Die Batterie wird warm.|Der Akku wird warm.
Store the battery in a dry room.|Lagern Sie die Batterie in einem trockenen Raum.|Lagern Sie den Akku in einem \
trockenen Raum.
Check the brake.|Prüfen Sie die Bremse.
The brake is worn.|Die Bremse ist abgenutzt.
Release the brake slowly.|Lösen Sie die Bremse langsam.
A wet brake is weak.|Eine nasse Bremse ist schwach.
Raise the saddle.|Heben Sie den Sattel an.
The saddle is too low.|Der Sattel ist zu niedrig.
Clean the saddle with a cloth.|Reinigen Sie den Sattel mit einem Tuch.
"""
_CELLS = [row.split("|") for row in _ROWS.splitlines()]


def _table(column):
    return "en,de\n" + "".join(f"{cells[0]},{cells[column]}\n" for cells in _CELLS)


UNEVEN, UNIFIED = _table(1), _table(-1)
