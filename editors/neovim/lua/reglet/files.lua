-- Which buffers the server is for. It decides for itself whether one holds a screen: the markers
-- here only keep it from starting for other programs' files.

local M = {}

local GRAFANA = { '"panels\\*"%s*:', '"vizconfig\\*"%s*:', 'gridlayout"' }
local RC = { "%sdialog%s+[^%s=]", "%sdialogex%s", "%sltext%s", "pushbutton%s" }
local DFM = { "^%s*object%s", "^%s*inherited%s", "^%s*inline%s" }

--- By extension, Lua patterns of which the lowercase text must match one.
local MARKERS = {
  json = GRAFANA,
  yaml = GRAFANA,
  yml = GRAFANA,
  rc = RC,
  rc2 = RC,
  dlg = RC,
  cs = { "void%s+initializecomponent" },
  bob = { "<display[%s>]" },
  dfm = DFM,
  lfm = DFM,
  ui = { "<ui[%s>]" },
}

local COMPANION_EXTENSIONS = { "h", "cpp", "cs", "resx", "pas", "pp" }

--- For the extensions that Neovim does not detect.
local FALLBACK_FILETYPES =
  { RC = "rc", rc2 = "rc", dlg = "rc", bob = "xml", resx = "xml", dfm = "dfm", lfm = "dfm" }

---@param buffer integer
---@return string
local function get_extension(buffer)
  return vim.fn.fnamemodify(vim.api.nvim_buf_get_name(buffer), ":e"):lower()
end

--- Whether `buffer` is a layout, a reglet.toml, or a native file that seems to hold a screen.
---@param buffer integer
---@return boolean
function M.is_supported(buffer)
  local name = vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
  if vim.bo[buffer].filetype == "layout" or name == "reglet.toml" then
    return true
  end
  local markers = MARKERS[get_extension(buffer)]
  if not markers then
    return false
  end
  local text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n"):lower()
  return vim.iter(markers):any(function(marker)
    return text:find(marker) ~= nil
  end)
end

--- Whether a native file's parse may read `buffer`, and its edits change it.
---@param buffer integer
---@return boolean
function M.is_companion(buffer)
  return vim.api.nvim_buf_is_loaded(buffer)
    and vim.list_contains(COMPANION_EXTENSIONS, get_extension(buffer))
    and not M.is_supported(buffer)
end

---@param buffer integer
---@return string?
function M.find_root(buffer)
  return vim.fs.root(buffer, "reglet.toml") or vim.fs.root(buffer, ".git")
end

function M.add_filetypes()
  local patterns = {}
  for extension, filetype in pairs(FALLBACK_FILETYPES) do
    -- A negative priority lets every other definition win.
    patterns[".*%." .. extension] = { filetype, { priority = -math.huge } }
  end
  vim.filetype.add({ extension = { layout = "layout" }, pattern = patterns })
end

return M
