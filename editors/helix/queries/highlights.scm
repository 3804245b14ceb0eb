[
  "screen"
  "at"
  "where"
  "by"
] @keyword

(flag) @keyword.storage.modifier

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

(number) @constant.numeric

(comment) @comment.line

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
