[
  "screen"
  "at"
  "where"
  "by"
] @keyword

(flag) @keyword.modifier

(condition) @keyword.operator

[
  (canvas)
  (third)
] @constant.builtin

(type) @type

(variant) @attribute

(screen
  name: (name) @function)

(component
  name: (name) @variable)

(relation
  (name) @variable)

(label) @string

(number) @number

(comment) @comment @spell

[
  "x"
  "/"
  ","
  (unit)
] @punctuation.delimiter

[
  "{"
  "}"
  "("
  ")"
] @punctuation.bracket
