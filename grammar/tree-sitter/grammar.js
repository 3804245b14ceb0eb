// The .layout language. Like the server's parser, it reads the forms that `reglet fmt` tidies away.

const BLANK = /[\t\v\f\u0085\p{Zs}\u2028\u2029\ufeff\u200b\u2060]/u;

const SIDES = ["above", "below", "left-of", "right-of"];
const ALIGNMENTS = ["left", "center", "right", "top", "middle", "bottom"].map((x) => `align-${x}`);
const COMPARISONS = [
  "larger-than",
  "smaller-than",
  "same-area-as",
  "same-width-as",
  "same-height-as",
  "over",
];
const RESERVED_WORDS = ["at", "where", "by", "canvas", "overlay", "scroll", "scroll-x"];

const ignoreCase = (word) => new RegExp(word, "i");
const keyword = (word) => alias(ignoreCase(word), word);
const keywordChoice = (words) => choice(...words.map(keyword));

export default grammar({
  name: "layout",
  word: ($) => $._word,
  extras: ($) => [BLANK, $.comment],
  reserved: {
    types: () => [ignoreCase("screen")],
    names: () => RESERVED_WORDS.map(ignoreCase),
    variants: () => [],
  },

  rules: {
    document: ($) => seq(repeat(seq(optional($._screen), $._newline)), optional($._screen)),
    _screen: ($) => choice($.screen, $.unsized_screen),

    screen: ($) =>
      seq(
        $._screen_head,
        repeat(alias($._scroll, $.flag)),
        field("size", $.size),
        repeat(alias($._scroll, $.flag)),
        optional(field("body", $.block)),
      ),
    // An error. As a rule of its own, it leaves the block readable while the size is retyped.
    unsized_screen: ($) => seq($._screen_head, optional(field("body", $.block))),
    _screen_head: ($) =>
      seq(keyword("screen"), field("name", $.name), optional(field("label", $.label))),

    block: ($) =>
      seq("{", optional(seq($._newline, repeat(seq(optional($.component), $._newline)))), "}"),

    component: ($) =>
      seq(
        field("type", $.type),
        optional(seq("/", field("variant", $.variant))),
        optional(field("name", $.name)),
        optional(field("label", $.label)),
        repeat($.flag),
        optional($._geometry),
        optional($.relations),
        optional(field("body", $.block)),
      ),

    _geometry: ($) =>
      choice(
        seq($._size, optional($._position_with_flags)),
        seq($._position_with_flags, optional($._size)),
      ),
    _size: ($) => seq(field("size", $.size), repeat($.flag)),
    _position_with_flags: ($) => seq(field("position", $.position), repeat($.flag)),

    size: ($) => seq($._length, alias(/[xX×]/, "x"), $._length),
    position: ($) => seq(keyword("at"), choice($._point, seq("(", $._point, ")"))),
    _point: ($) => seq($._length, ",", $._length),
    _length: ($) => seq($.number, optional($.unit)),

    flag: ($) => choice(keyword("overlay"), $._scroll),
    _scroll: () => keywordChoice(["scroll", "scroll-x"]),

    relations: ($) => seq(keyword("where"), $.relation, repeat(seq(",", $.relation))),
    relation: ($) =>
      choice(
        seq(alias($._side, $.condition), $.name, optional($._by)),
        seq(alias($._alignment, $.condition), choice($.name, $.canvas), optional($._by)),
        seq(alias($._comparison, $.condition), $.name),
        seq(alias(ignoreCase("in"), $.condition), $.third),
      ),
    _side: () => keywordChoice(SIDES),
    _alignment: () => keywordChoice(ALIGNMENTS),
    _comparison: () => keywordChoice(COMPARISONS),
    _by: ($) => seq(keyword("by"), $._length),
    canvas: () => keyword("canvas"),
    third: () => keywordChoice(["top", "middle", "bottom"]),

    type: ($) => $._word,
    variant: ($) => reserved("variants", $._word),
    name: ($) => reserved("names", $._word),
    _word: () => /[_\p{XID_Start}][-\p{XID_Continue}]*/u,

    // One token, so that an unclosed label cannot reach into the next line.
    label: () => /"([^"\\\r\n]|\\(["'\\/nrt]|u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\}))*"/,
    number: () => /[-+−]?(\d+(\.\d+)?|\.\d+)/,
    // With its blanks it is no word, so it may touch the `x` of `120pxx40px`.
    unit: () => token.immediate(seq(repeat(BLANK), /px/i)),
    comment: () => /\/\/[^\r\n]*/,
    _newline: () => /\r\n?|\n/,
  },
});
