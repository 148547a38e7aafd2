"""How the common tools and frameworks write their inline codes, as one regular expression."""

import regex

from redraft.core.stand_ins import CLOSING_TAG, OPENING_TAG, PLACEHOLDER

# What a word of an alphabet consists of. In Japanese and Chinese, prose touches a code with no space between.
ALPHANUMERIC = r"\p{Latin}\p{Cyrillic}\p{Greek}0-9"
_WORD = rf"{ALPHANUMERIC}_"
_NAME = r"[A-Za-z_][A-Za-z0-9_]*+"

# Nested to a fixed depth, since a recursive pattern takes cubic time on unbalanced braces.
_BRACES = r"\{(?:[^{}']++|'[{}]'|'|" * 20 + r"\{[^{}]*+\}" + r")*+\}" * 20

_PLACEHOLDERS = rf"""
    %(?:\d+\$)?\#@{_NAME}@                      # Xcode: %#@files@
  | %arg\b | %\d+\$\({_NAME}\)(?:l?l?[du]|@|(?:\.\d+)?l?f)      # its catalogues: %arg, %1$(count)lld
  | %\d+\$[tT][A-Za-z] | (?<!\d)%(?:\d+\$)?,\d*(?:\.\d+)?[df]\b  # Java: %1$tB, %,d
  | (?<![\w)])\^[1-9]\b                         # Android's templates: ^1
  | (?<!\w)@(?:\.[a-z]+)?:(?:\([\w.-]+\)|[{_WORD}-]+(?:\.[{_WORD}-]+)*)    # Vue I18n's links: @:menu.file
  | %%[A-Za-z]\w+%% | \*\|[A-Z][\w:]*\|\*       # mailing tools: %%name%%, *|NAME|*
  | (?<![\d%])%[A-Za-z_][A-Za-z0-9_]{{2,}}%(?![A-Za-z]) | %[A-Z][A-Z_]+%?   # Windows and Symfony: %name%
  | %<\w+>(?:[-+\d.]*[sdf])?                    # Ruby and gettext: %<name>s, %<PRIu64>
  | %\d+![\w.]+! | %L(?:\d+|n)                  # Windows and Qt: %1!s!, %L1, %Ln
  | (?!(?<=\d)%(?!l+[dux])\p{{Ll}}{{2}})                # printf, strftime, Python and Go, but not "10%ig"
    %(?:\d+\$|\([\w.-]+\)|\[\d+\])?[-+\#0'_]?(?:\d+|\*)?(?:\.(?:\d+|\*))?
    (?:(?:hh|ll|[hlLqzjt])[diuoxXfFeEgGcs]|<PRI\w+>|(?!(?<=%\d)[^\WdiuxXfgcs@])[A-Za-z@])
  | %\d+ | %\([\w.:=,*-]+\)                     # Qt and git: %1, %(refname)
  | \$t\([^()]*\)                               # i18next: $t(key)
  | \$\([\w^.]+\) | \${_NAME}(?:\$|(?:\.[a-z]\w*)*) | \$\d\b(?![.,]\d)
  | [$%\#]?{_BRACES}                            # ICU, Fluent, Mustache, Jinja, .NET and more
  | <%.*?%> | \\\([\w.]+\)                      # ERB and Swift
  | (?<![{_WORD}])(?P<fence>__|@@?|\#\#|~)[a-z][A-Za-z0-9]*(?P=fence)(?![{_WORD}])
"""

_ENDS_URL = rf'\s<>"“”„«»\p{{Han}}\u3000-\u30ff\uff00-\uffef{OPENING_TAG}{CLOSING_TAG}{PLACEHOLDER}'
_DOMAINS_AND_EXTENSIONS = "com|org|net|io|de|txt|json|xml|html?|csv|pdf|exe|ini|cfg|ya?ml|log|py|js"
_ADDRESSES = rf"""
    (?<![{_WORD}])(?:[a-z][a-z+.-]{{1,15}}://|www\.|mailto:)(?:(?!\[/)[^{_ENDS_URL}])*[^{_ENDS_URL}.,;:!?)\[\]']
  | (?<![{_WORD}.+-])[{_WORD}.+-]++@[{_WORD}-]+(?:\.[{_WORD}-]+)+
  | (?<=\])\([^()\s]+\)                         # where a Markdown link leads
  | (?<![{_WORD}/\\])(?:[A-Za-z]:\\|\\\\|~?/|\.\.?/)(?:[\w.-]++[/\\])+[{_WORD}.-]*[{_WORD}]
  | (?<![{_WORD}.-])[{_WORD}-]++\.(?:[a-z][{_WORD}-]*+\.)*(?:{_DOMAINS_AND_EXTENSIONS})(?![{_WORD}])
"""

_PROGRAM_TEXT = rf"""
    <!--.*?--> | <\?.*?\?> | <!\[CDATA\[ | \]\]>
  | <(?P<opaque>code|kbd|samp|tt|var|pre|script|style|ph|it)\b(?>[^<>]*)(?<!/)>.*?</(?P=opaque)>
  | \[(?P<opaque>code|img)\].*?\[/(?P=opaque)\]
  | `[^`'\s]+'(?![\w`])                         # the quotes of older Unix tools: `name'
  | (?:(?::[a-z][\w-]*)+:)?(?P<ticks>`++)[^`]+(?P=ticks)    # with the role that reStructuredText puts first
  | (?<![{_WORD}])(?!\p{{Lu}}\p{{Ll}}*_\p{{Ll}}+(?![{_WORD}]))    # snake_case, but not the accelerator in "E_xit"
    _*[A-Za-z0-9]++(?:_++[A-Za-z0-9]++)+_*+(?![{_WORD}])
"""

_EMOJI = r"[0-9\#*]\ufe0f?\u20e3 | (?=[\p{Extended_Pictographic}\p{Regional_Indicator}])(?![©®™])\X"

# Phrase writes its tags as text, {1>like this<1}, and memoQ's tables [1}like this{2].
_TOOL_TAG = r"(?:\d+|[biu^_]{1,4})"
# Apple's systems inflect what is marked ^[like this](inflect: true).
_AGREEMENT = r"\]\((?:inflect|morphology|agreeWith\w+):[^()]*+\)"
_BEFORE_AGREEMENT = rf"\^\[(?=[^\[\]]*+{_AGREEMENT})"
# Direction isolates and embeddings enclose text as tags do.
_OPENING = (
    rf"{OPENING_TAG} | {_BEFORE_AGREEMENT} | \{{{_TOOL_TAG}> | \[\d+\}} | [\u2066-\u2068\u202a\u202b\u202d\u202e]"
)
_CLOSING = rf"{CLOSING_TAG} | {_AGREEMENT} | <{_TOOL_TAG}\}} | \{{\d+\] | [\u2069\u202c]"
# Japanese and Chinese put the accelerator after its label. It stays there, as a closing tag does.
_TRAILING_ACCELERATOR = r"[(（][&_~][A-Za-z0-9][)）]"

_ATTRIBUTES = r"""(?:[\s=](?:"[^"]*"|'[^']*'|[^<>"'])*+)?"""
_TAGS = rf"""
    </?(?P<name>[^\W_][\w:.-]*+){_ATTRIBUTES}/?>
  | &lt;/?(?P<name>[A-Za-z][\w:.-]*+)(?:\s[^<>]{{0,500}}?)?/?&gt;
  | \[/?(?P<name>[A-Za-z]\w*+)(?:(?:\ \w+)?=[^\[\]]*+)?\]       # BBCode and shortcodes
"""

# The underscore of "Nutzer_innen" is a gender mark.
_GENDER_GAP = r"(?<=\p{Ll})_(?=innen\b)|(?<=\p{Ll}{2}(?:er|or|nt|st|nd))_(?=in\b)"
_ESCAPES = rf"%% | && | '[{{}}\#]' | (?<=[\p{{L}}}}])''(?=[\p{{L}}{{<{PLACEHOLDER}{OPENING_TAG}])"
_ACCELERATOR = r"(?<!\p{Lu})&(?=\p{Lu}) | &(?=\p{Ll}) | (?<!\d)[~_](?=[\p{Lu}\p{Ll}])"
# In Persian and the scripts of India, joiners belong to a word's spelling.
_INVISIBLE = r"[\u00ad\u061c\u200b\u200e\u200f\u2060\ufeff] | (?<![\u0600-\u0dff])[\u200c\u200d]"

CODE = regex.compile(
    rf"""
    (?P<opening>{_OPENING})
    | (?P<closing>{_CLOSING} | {_TRAILING_ACCELERATOR})
    | (?P<object>{_PROGRAM_TEXT} | {_ADDRESSES} | {_PLACEHOLDERS} | {_EMOJI} | {PLACEHOLDER})
    | (?P<native><(?P<pair>bpt|ept)\b[^<>]*>.*?</(?P=pair)>)
    | (?P<tag>{_TAGS})
    | (?P<entity>&(?:[A-Za-z][A-Za-z0-9]*|\#\d{{1,7}}|\#[xX][0-9A-Fa-f]{{1,6}});)
    | (?P<escape>{_ESCAPES})
    | (?P<gender_gap>{_GENDER_GAP})
    | (?P<emphasis>\*\*|(?<!\w)__?(?=[^\W_][^_]*[^\s_]__?(?!\w))|(?<=[^\s_])__?(?!\w))
    | (?P<accelerator>{_ACCELERATOR})
    | (?P<space>(?:(?<!\ )\ ++)?\r?\n[\ \t]*+|[^\S\ ]|\\[nrt])
    | (?P<spelling>{_INVISIBLE}|\p{{L}}\p{{Mn}}+)
    """,
    regex.VERBOSE | regex.DOTALL,
)
