-- Prints, as JSON, how the current buffer's lines are highlighted. With the path of a compiled
-- parser as its argument it uses tree-sitter, and otherwise the syntax file.

local lines = vim.tbl_map(function()
  return { tokens = {} }
end, vim.api.nvim_buf_get_lines(0, 0, -1, true))

local function read_syntax()
  for row, line in ipairs(lines) do
    local text, last = vim.fn.getline(row), nil
    for column = 1, #text do
      local id = vim.fn.synID(row, column, 1)
      local group = vim.fn.synIDattr(id, "name"):gsub("Escape", "Label")
      if not last or last.scope ~= group then
        last = { scope = group, text = "" }
        table.insert(line.tokens, last)
      end
      last.text = last.text .. text:sub(column, column)
    end
  end
end

---@param node TSNode
---@param depth integer
local function record_structure(node, depth)
  local line = lines[node:start() + 1]
  if node:type() == "ERROR" or node:type() == "unsized_screen" or node:missing() then
    line.error = true
  elseif node:type() == "component" then
    line.depth = depth
  end
  for child in node:iter_children() do
    record_structure(child, node:type() == "block" and depth + 1 or depth)
  end
end

---@param parser string
local function read_tree(parser)
  assert(vim.treesitter.language.add("layout", { path = parser }))
  -- The bytes of the file, since a buffer hides the byte-order mark and CR.
  local text = assert(io.open(vim.api.nvim_buf_get_name(0), "rb")):read("*a")
  local root = vim.treesitter.get_string_parser(text, "layout"):parse()[1]:root()
  local query = assert(vim.treesitter.query.get("layout", "highlights"))
  for id, node in query:iter_captures(root, text) do
    local token = { scope = query.captures[id], text = vim.treesitter.get_node_text(node, text) }
    table.insert(lines[node:start() + 1].tokens, token)
  end
  record_structure(root, 0)
  assert(vim.treesitter.query.get("layout", "folds"))
  assert(vim.treesitter.query.get("layout", "indents"))
end

if arg[1] then
  read_tree(arg[1])
else
  read_syntax()
end
io.write(vim.json.encode(lines))
