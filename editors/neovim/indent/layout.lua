vim.bo.indentexpr = "v:lua.require'reglet.indent'.compute_indent(v:lnum)"
vim.bo.indentkeys = "0},!^F,o,O"

vim.b.undo_indent = "setlocal indentexpr< indentkeys<"
