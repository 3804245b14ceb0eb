local files = require("reglet.files")

local M = {}

---@return vim.lsp.Client?
local function get_attached_client()
  return vim.lsp.get_clients({ name = "reglet", bufnr = 0 })[1]
end

---@param client vim.lsp.Client
---@return lsp.TextDocumentPositionParams
local function get_cursor(client)
  return vim.lsp.util.make_position_params(0, client.offset_encoding)
end

--- Runs one of the server's commands at the cursor. The server sends the edit, if there is one.
---@param command string
---@param on_result? fun(result: any)
local function execute_command(command, on_result)
  local client = get_attached_client()
  if not client then
    vim.notify(
      "Reglet is not attached to this buffer; see :checkhealth reglet",
      vim.log.levels.WARN
    )
    return
  end
  local params = { command = command, arguments = { get_cursor(client) } }
  client:request("workspace/executeCommand", params, function(err, result)
    if err then
      vim.notify("Reglet: " .. err.message, vim.log.levels.WARN)
    elseif on_result then
      on_result(result)
    end
  end, 0)
end

--- Accepts the suggestion on the cursor's line, or else the next one in its block.
function M.accept()
  execute_command("reglet.accept")
end

--- Computes every missing size and position of the cursor's screen.
---@param options? { more: boolean } With `more`, it also adds components.
function M.arrange(options)
  execute_command(options and options.more and "reglet.arrangeMore" or "reglet.arrange")
end

--- Straightens the cursor's screen.
function M.tidy()
  execute_command("reglet.tidy")
end

--- Opens the live preview in a browser.
function M.preview()
  execute_command("reglet.preview", function(url)
    vim.notify("Reglet preview: " .. url)
  end)
end

local function define_commands()
  local define = vim.api.nvim_create_user_command
  define("RegletAccept", M.accept, { desc = "Accept the suggested position" })
  define("RegletTidy", M.tidy, { desc = "Straighten this screen" })
  define("RegletPreview", M.preview, { desc = "Open the live preview in a browser" })
  define("RegletArrange", function(command)
    M.arrange({ more = command.bang })
  end, { bang = true, desc = "Arrange this screen; with !, add components too" })
end

---@param event vim.api.keyset.create_autocmd.callback_args
local function handle_attach(event)
  local client = vim.lsp.get_clients({ name = "reglet", id = event.data.client_id })[1]
  if not client or files.is_companion(event.buf) then
    return
  end
  vim.b[event.buf].reglet_has_screens = vim.bo[event.buf].filetype ~= "toml"
  -- Suggestions are inlay hints, which Neovim disables by default.
  vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if files.is_companion(buffer) and files.find_root(buffer) == client.root_dir then
      vim.lsp.buf_attach_client(buffer, client.id)
    end
  end
end

--- A new file has no marker when its filetype is set, so it is tested again once it is saved.
---@param event vim.api.keyset.create_autocmd.callback_args
local function attach_saved_file(event)
  if not vim.b[event.buf].reglet_has_screens and files.is_supported(event.buf) then
    local config = vim.deepcopy(vim.lsp.config.reglet) --[[@as vim.lsp.ClientConfig]]
    config.root_dir = files.find_root(event.buf)
    vim.lsp.start(config, { bufnr = event.buf })
  end
end

--- The preview selects the component that the cursor is on.
local function report_cursor()
  local client = vim.b.reglet_has_screens and get_attached_client()
  if client then
    client:notify("reglet/cursor", get_cursor(client)) ---@diagnostic disable-line: param-type-mismatch
  end
end

--- Runs by itself when the plugin is on 'runtimepath' at startup. Call it if it is added later.
function M.setup()
  vim.g.loaded_reglet = true
  if vim.fn.has("nvim-0.11") == 0 then
    vim.notify("Reglet needs Neovim 0.11 or later", vim.log.levels.ERROR)
    return
  end
  files.add_filetypes()
  define_commands()
  local group = vim.api.nvim_create_augroup("reglet", {})
  vim.api.nvim_create_autocmd("LspAttach", { group = group, callback = handle_attach })
  vim.api.nvim_create_autocmd("BufWritePost", { group = group, callback = attach_saved_file })
  local cursor_events = { "CursorMoved", "CursorMovedI", "BufEnter" }
  vim.api.nvim_create_autocmd(cursor_events, { group = group, callback = report_cursor })
  vim.lsp.enable("reglet")
end

return M
