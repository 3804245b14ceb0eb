local files = require("reglet.files")

--- In any other file, these belong to that language's own server.
local LAYOUT_ONLY_METHODS = {
  ["textDocument/formatting"] = true,
  ["textDocument/rename"] = true,
  ["textDocument/prepareRename"] = true,
  ["textDocument/foldingRange"] = true,
  ["textDocument/documentSymbol"] = true,
  ["textDocument/semanticTokens/full"] = true,
  ["textDocument/semanticTokens/range"] = true,
}

---@param root string?
---@return boolean
local function is_running_in(root)
  return vim.iter(vim.lsp.get_clients({ name = "reglet" })):any(function(client)
    return client.root_dir == root
  end)
end

-- There is no `filetypes`, since a native file is known by its extension and text.
---@type vim.lsp.Config
return {
  cmd = { "reglet", "lsp" },
  root_dir = function(buffer, start)
    local is_supported = files.is_supported(buffer)
    if is_supported or files.is_companion(buffer) then
      local root = files.find_root(buffer)
      if is_supported or is_running_in(root) then
        start(root)
      end
    end
  end,
  before_init = function(params)
    -- 0.11 ignores `workspace/diagnostic/refresh`, so the server has to push diagnostics.
    if vim.fn.has("nvim-0.12") == 0 then
      params.capabilities.textDocument.diagnostic = nil
    end
  end,
  on_init = function(client)
    local supports_method = client.supports_method
    ---@diagnostic disable-next-line: duplicate-set-field
    client.supports_method = function(self, method, buffer)
      local is_excluded = LAYOUT_ONLY_METHODS[method]
        and type(buffer) == "number"
        and vim.bo[buffer].filetype ~= "layout"
      return not is_excluded and supports_method(self, method, buffer)
    end
  end,
}
