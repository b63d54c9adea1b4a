"""The template interpreter against Python's jinja2, as transformers sets it up."""

import itertools
import random

import pytest
from chat_driver import Refused, call, reference_render, say, tool

VARIABLES = {
    "s": " Héllo, wörld\n",
    "odd": "a'b\"c\\ \t\x01\x7f\u00a0\u2028😀<&>",
    "n": [3, 1, 2],
    "d": {"b": 1, "A": [True, None, 1.5], "items": {"x": "y"}},
    "rows": [{"k": "b", "v": 2}, {"k": "a", "v": 1, "deep": {"z": 0}}, {"k": "B", "v": 3}],
    "reals": [1.0, 1e16, 1e15, 1e-5, 0.0001, -0.0, 0.1, 1e300],
    "big": 2**64 - 1,
}

EXPRESSIONS = r"""
1 + 2 * 3 - 4 / 8, 7 // 2, -7 // 2, -7 % 3, 7.5 % -2, 7.5 // 2
2 ** 3 ** 2, 2 ** -1, -2 ** 2, true + 1
big, big - 1, reals, 1_000, 1e3, 1.5E-2
'a' ~ 1 ~ none ~ missing ~ [1], 'a' 'b' "c", 'ab' * 2, 2 * [0], n + [4], (1,), (), (1, 2) + (3,)
'\x41\u00e9\U0001F600\101\n\'', [odd], ["it's"], d, {'a': {'b': 1}}, {1: 2}[1]
1 < 2 < 3, 3 > 2 > 2, 1 == 1.0, 'a' < 'b', [1, 2] < [1, 3], n == [3, 1, 2], d == d, [1] == (1,)
'w' in s, 4 not in n, 'b' in d, 1 in missing, not 1 in n, missing == missing, missing != none
0 or 'x', 1 and [], '' or none, 'a' if 0 else 'b' if 1 else 'c', ('a' if 0) is defined
s[1], s[-2], s[2:5], s[::-1], s[:-3:2], n[1:], n[::-1], n[9:], n[-9:1], n[2:0:-1], n[9] is defined
d.b, d['A'].0, d.A[-1], d.nope is defined, none.x is defined, d['items'].x, d.items is callable
d.get('b'), d.get('z'), d.get('z', 5), d.keys() | list, d.values() | list, d.items() | list
s.strip(), s.lstrip(), s.rstrip(), s.strip(' H\n')
s.lstrip(' Hé'), s.rstrip('\nd'), '  '.strip(' ')
s.split(), s.split('l'), s.split('l', 1), s.rsplit('l', 1), s.split(None, 1), 'aaa'.rsplit('aa')
s.upper(), s.lower(), "they're ok".title(), "they're o-k" | title, s.capitalize(), 'ß'.upper()
s.startswith(' H'), s.endswith(('x', '\n')), s.find('w'), s.rfind('l'), s.find('z'), s.count('l')
s.replace('l', 'L', 2), s | replace('l', ''), '-'.join(['a', 'b']), 'a\r\nb\n\nc\n'.splitlines()
s.removeprefix(' H'), s.removesuffix('x'), n.index(2)
'{} {{x}} {name} {}'.format(1, n, name='z'), '{1}{0}'.format('a', 'b'), '%s %d%% %r' % ('a', 2, 'b')
'%s' | format(n), s | trim, 5 | trim, missing | upper, none | string, s | length, d | count
missing | default('x'), '' | default('x'), '' | d('x', true), none | default(1), missing | length
d | tojson, d | tojson(indent=2), odd | tojson, odd | tojson(ensure_ascii=true), reals | tojson
d | tojson(sort_keys=true, separators=(',', ':')), [[], {}] | tojson(indent='\t'), {1: 2} | tojson
'a\n\nb\n' | indent, 'a\n\nb' | indent(2, true, true), odd | e | string | length, s | safe | length
'12' | int, '1.9' | int, 'x' | int(7), -1.9 | int, '2.5' | float, none | float, -3 | abs
2.5 | round, 2.675 | round(2), 3 | round
n | first, n | last, [] | first is defined, s | last, d | first, n | reverse | list, s | reverse
n | sort, n | sort(reverse=true), rows | sort(attribute='k'), rows | sort(true, false, 'k')
d | dictsort, d | dictsort(true), {'a': 2, 'b': 1} | dictsort(by='value'), d | items | list
n | min, n | max, rows | max(attribute='v'), n | sum
rows | sum('v', 10), ['a', 'A'] | unique | list
n | join, n | join(', '), rows | join('/', attribute='k'), 'ab' | list, missing | list
rows | map(attribute='k') | map('upper') | list, rows | map(attribute='deep', default=0) | list
n | select('odd') | list, n | reject('gt', 1) | list, [0, 1] | select | list, none | map('x') | list
rows | selectattr('k', 'equalto', 'a') | list, rows | rejectattr('deep') | list, not [] | select
rows | selectattr('k', 'in', ['a', 'b']) | list, rows | selectattr('deep', 'defined') | list
range(3) | list, range(5, 0, -2) | list, dict(a=1), dict(d, b=2), strftime_now('%Y') | length
6 is divisibleby 3, 6 is divisibleby(4), 1 is even, 1 is not odd, 1 is in n, false is sameas false
dict(d, **{'z': 1}), range(*[1, 3]) | list
0 is sameas false, n is sameas n, 1 is eq 1 and 2 is ne 2
""".strip().splitlines()

KIND_TESTS = "defined undefined none string mapping boolean true false integer float number"
KIND_TESTS += " iterable sequence"

STATEMENTS = [
    "{% for x in n %}{{ loop.index }}{{ loop.index0 }}{{ loop.revindex }}{{ loop.revindex0 }}"
    "{{ loop.first }}{{ loop.last }}{{ loop.length }}{{ loop.previtem }}{{ loop.nextitem }}"
    "{{ loop.depth }}{{ loop.depth0 }}{{ loop.cycle('a', 'b') }};{% endfor %}",
    "{% for x in n if x > 1 %}{{ x }}{{ loop.last }}{% else %}no{% endfor %}",
    "{% for x in missing %}yes{% else %}no{% endfor %}",
    "{% for k, v in d.items() %}{{ k }}{% endfor %}",
    "{% for x in range(9) %}{% if x is odd %}{% continue %}{% elif x > 5 %}{% break %}{% endif %}"
    "{{ x }}{% endfor %}",
    "{% set a = 1 %}{% for x in n %}{{ a }}{% set a = x %}{{ a }}{% endfor %}{{ a }}{{ x }}",
    "{% if true %}{% set a, b = 1, 2 %}{% endif %}{{ a }}{{ b }}",
    "{% set ns = namespace(t=0) %}{% for x in n %}{% set ns.t = ns.t + x %}{% endfor %}{{ ns.t }}",
    "{% set a | upper %}x{{ 1 }}{% endset %}{% set b %}{% endset %}{{ a }}[{{ b }}]",
    "{% filter trim | upper %} a {% endfilter %}",
    "{% with a = 1, b = 2 %}{{ a + b }}{% endwith %}{{ a }}",
    "{% macro f(a, b=a ~ '!', c=1) %}{{ a }}{{ b }}{{ c }}{{ late }}{% endmacro %}"
    "{% set late = 9 %}"
    "{{ f('x') }}|{{ f(1, c=missing) }}|{{ f() | length }}",
    "{% macro f(k) %}{{ k }}{{ f(k - 1) if k }}{% endmacro %}{{ f(30) }}",
    "{% macro f() %}{{ x }}{% endmacro %}{% for x in n %}[{{ f() }}]{% endfor %}",
    "{% macro box() %}[{{ caller(2) }}]{% endmacro %}{% call(k) box() %}{{ k }}{% endcall %}",
    "{% generation %}\n a{% set b = 1 %}{% endgeneration %}{{ b }}",
    "a\r\n  {% raw %}\n{{ x }}{% if %}\n  {% endraw %}\nb {%- raw -%} c {%- endraw -%} d\n\n",
    "{{ '}}' }}{{ {'a': {'b': '%}'}}}}{ {# {{ #} }",
]

MISTAKES = {
    "{{ missing.x }}": "line 1: 'missing' is undefined",
    "\n{{ 'a' + 1 }}": "line 2: expected a string to add to a string, found an integer",
    "{{ 'a' + d.nope }}": "'nope' is undefined",
    "{{ 1 / 0 }}": "division by zero",
    "{{ n.append(1) }}": "'append' is undefined",
    "{{ s.__class__.__mro__ }}": "'__class__' is undefined",
    "{{ s | shout }}": "no filter named 'shout'",
    "{{ s is loud }}": "no test named 'loud'",
    "{{ s | length(1) }}": "does not take",
    "{{ d | tojson(colour=1) }}": "'colour' is unknown",
    "{{ missing | tojson }}": "'missing' is undefined",
    "{{ raise_exception('No, ' ~ 1) }}": "No, 1",
    "{{ range(100001) }}": "longer than 100000",
    "{% set d.b = 2 %}": "expected a namespace",
    "{% include 'x' %}": "found 'include'",
    "{% break %}": "found 'break'",
    "a\n{% if 1 %}\n": "line 2: expected 'endif'",
    "{{ (1 }}": r"expected '\)'",
    "{{ 'a }}": "never closed",
    "{# a": "never closed",
}

NEST = (
    "{%% set ns = namespace(x=%s) %%}{%% for i in range(%d) %%}{%% set ns.x = %s %%}{%% endfor %%}"
)
RUNAWAYS = {
    "{% set r = range(100000) %}{% for a in r %}{% for b in r %}{% set c = a + b %}"
    "{% endfor %}{% endfor %}": "steps",
    NEST % ("'x'", 99, "ns.x + ns.x"): "past the limit",
    NEST % ("[1]", 99, "[ns.x, ns.x]") + "{{ [ns.x] | tojson(indent=99999) }}": "past the limit",
    NEST % ("[]", 999, "[ns.x]"): "nested more than",
    NEST % ("{}", 999, "{'f': ns.x.get}"): "nested more than",
    NEST % ("2", 99, "ns.x * ns.x"): "96 bits",
    "{{ " + "x" * 257 + " }}": "longer than 256",
    "x" * (2**20 + 1): "longer than 1",
    "{{ [1] * 10 ** 12 }}": "steps",
    "{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}": "recurses more than",
    "{{ " + "(" * 5000 + " }}": "nested more than",
    "{{ 1" + " + 1" * 5000 + " }}": "nested more than",
    "{{ " + "not " * 5000 + "1 }}": "nested more than",
    "{% if 1 %}" * 5000: "nested more than",
    "{% if 0 %}" + "{% elif 0 %}" * 5000: "nested more than",
}


def outcome(render, source, variables):
    try:
        return render(source, **variables)
    except Exception as error:
        assert isinstance(error, Refused) or render is reference_render
        return None


@pytest.mark.parametrize("source", [f"{{{{ [{e}] }}}}" for e in EXPRESSIONS] + STATEMENTS)
def test_the_language_renders_as_in_python(driver, source):
    assert driver.render(source, **VARIABLES) == reference_render(source, **VARIABLES)


def test_every_kind_of_value_passes_the_same_tests(driver):
    for value in ["missing", "none", "true", "false", "0", "1.0", "s", "n", "d", "n | select"]:
        source = "".join(f"{{{{ {value} is {test} }}}} " for test in KIND_TESTS.split())
        assert driver.render(source, **VARIABLES) == reference_render(source, **VARIABLES), value


def test_white_space_around_tags_is_trimmed_as_in_python(driver):
    rng = random.Random(1)
    tags = ["{%S set a = 1 S%}", "{#S note S#}", "{{S 1 M}}"]
    for _ in range(300):
        source = ""
        for _ in range(4):
            source += "".join(
                rng.choices([" ", "\t", "\n", "\r\n", "x", "\u00a0"], k=rng.randrange(4))
            )
            for letter in rng.choice([*tags, ""]):
                source += rng.choice(
                    {"S": ["", "", "-", "+"], "M": ["", "-"]}.get(letter, [letter])
                )
        assert driver.render(source) == reference_render(source), repr(source)


@pytest.mark.parametrize("source", MISTAKES)
def test_what_python_refuses_is_refused_with_its_cause(driver, source):
    assert outcome(reference_render, source, VARIABLES) is None
    with pytest.raises(Refused, match=MISTAKES[source]):
        driver.render(source, **VARIABLES)


@pytest.mark.parametrize("source", RUNAWAYS, ids=range(len(RUNAWAYS)))
def test_a_runaway_template_meets_a_limit(driver, source):
    with pytest.raises(Refused, match=RUNAWAYS[source]):
        driver.render(source)


def test_a_damaged_template_renders_or_is_refused(driver):
    rng = random.Random(2)
    sources = [f"{{{{ [{e}] }}}}" for e in EXPRESSIONS] + STATEMENTS
    outcomes = set()
    for _ in range(1500):
        one, other = rng.sample(sources, 2)
        at, start = rng.randrange(len(one)), rng.randrange(len(other))
        source = one[:at] + other[start : start + rng.randrange(6)] + one[at + rng.randrange(6) :]
        outcomes.add(outcome(driver.render, source, VARIABLES) is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("expression", "plain"),
    [
        ("'<' + u + '>' ~ u", [" a<b> ", " a<b> "]),
        ("('[' + u + ']')[2:-3]", ["a<b"]),
        ("('x' + u) | upper | trim", [" A<B>"]),
        ("u.split('<') | join('<')", [" a", "b> "]),
        ("u | replace('b', '<b>')", [" a<", "> "]),
        ("{'k': u + '\n'} | tojson", [" a<b> "]),
        ("d | tojson", ["k", "\\n<e>"]),
        ("d | string", ["k", "\\n<e>"]),
        ("'%s|' % u + '|{}'.format(d.k) | indent", [" a<b> ", "<e>"]),
    ],
)
def test_a_users_bytes_stay_plain_through_every_operation(driver, expression, plain):
    variables = {"u": " a<b> ", "d": {"k": "\n<e>"}}
    answer = driver.ask("render", template=f"{{{{ {expression} }}}}", variables=variables)
    assert answer["plain"] == plain


def conversations():
    point = {"type": "object", "properties": {"y": {"type": "number"}}, "required": ["y"]}
    properties = {
        "zone": {"type": "string", "enum": ["é", "b"], "description": 'A "zone"'},
        "amount": {"type": ["number", "null"], "minimum": 0.5, "nullable": True},
        "untyped": {"description": "no type"},
        "points": {"type": "array", "items": point},
        "nested": point,
    }
    tools = [tool("pay", properties, required=["zone"]), tool("rest")]
    arguments = {"zone": "é\n<", "amount": 1e-7, "points": [{"y": 2}], "on": True, "off": None}
    first, second = call("pay", arguments), call("rest", {}, "call_2")
    results = [say("tool", '{"ok": 1}', tool_call_id=f"call_{i}") for i in (1, 2)]
    ask = say("user", " Héllo\n")
    histories = [
        [ask],
        [say("system", "Be brief. "), ask, say("assistant", "Hi", reasoning_content="Hm.\n"), ask],
        [ask, say("assistant", "<think>\nHm.\n</think>\n\nHi")],
        [ask, say("assistant", "", tool_calls=[first], reasoning_content="Pay."), results[0]],
        [ask, say("assistant", "Both.", tool_calls=[first, second]), *results, ask],
        [ask, say("assistant", None, tool_calls=[first])],
        [say("user", [{"type": "text", "text": "A"}, {"type": "image"}])],
        [say("developer", "Rules."), ask, say("system", "Late."), ask],
    ]
    switches = [
        {},
        {"enable_thinking": True, "reasoning_effort": "max"},
        {"enable_thinking": False},
    ]
    for messages, offered, switch, prompt in itertools.product(
        histories, [None, tools], switches, [True, False]
    ):
        usual = {"bos_token": "<s>", "eos_token": "</s>", "add_generation_prompt": prompt}
        yield {"messages": messages, "tools": offered, **usual, **switch}


def test_real_templates_render_byte_for_byte_as_in_python(driver, shared_data):
    paths = sorted((shared_data / "chat-templates").glob("*.jinja"))
    assert paths
    for path in paths:
        source = path.read_text()
        expected = [outcome(reference_render, source, case) for case in conversations()]
        assert expected.count(None) < len(expected) / 2, path.name
        for case, text in zip(conversations(), expected, strict=True):
            assert outcome(driver.render, source, case) == text, (path.name, case)
