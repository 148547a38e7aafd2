"""Function words, which are no terms. The published lists that we know also hold words such as "click" and "page"."""

_ENGLISH = """
a about above after again against all also am an and any are as at be because been before being below between both but
by can could did do does doing down during each either few for from further had has have having he her here hers him his
how i if in into is it its itself just let may me might more most must my neither no nor not now of off on once one only
or other our ours out over own same shall she should so some such than that the their theirs them then there these they
this those through to too under until up us very was we were what when where which while who whom whose why will with
within without would yet you your yours
"""
_GERMAN = """
aber alle allem allen aller alles als also am an andere anderem anderen anderer anderes auch auf aus bei beide beiden
beim bin bis da damit dann darf das dass dem den denn der des dich die dies diese diesem diesen dieser dieses dir doch
dort du durch ein eine einem einen einer eines einige er es etwas für gegen gewesen hab habe haben hat hatte hier hin
hinter ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im in ins ist jede jedem jeden jeder jedes jetzt kann kein
keine keinem keinen keiner können könnte man mehr mein meine mich mir mit muss müssen nach nicht nichts noch nun nur ob
oder ohne sehr sein seine seinem seinen seiner selbst sich sie sind so solche soll sollen sondern um und uns unser unter
viel vom von vor war waren was weil welche welchem welchen welcher welches wenn wer werden wie wieder will wir wird wo
wollen wurde wurden während würde zu zum zur zwischen über
"""

STOP_WORDS = {"en": frozenset(_ENGLISH.split()), "de": frozenset(_GERMAN.split())}
