local M = {}

--- The line without its label and comment, either of which may hold a brace.
---@param line integer
---@return string
local function get_code(line)
  return (vim.fn.getline(line):gsub("\\.", ""):gsub('"[^"]*"', ""):gsub("//.*", ""))
end

---@param line integer
---@return integer columns
function M.compute_indent(line)
  local previous = vim.fn.prevnonblank(line - 1)
  local opened = get_code(previous):match("{%s*$") and 1 or 0
  local closed = get_code(line):match("^%s*}") and 1 or 0
  return math.max(0, vim.fn.indent(previous) + (opened - closed) * vim.fn.shiftwidth())
end

return M
