local M = {}

local function check_server()
  local command = vim.lsp.config.reglet.cmd
  if type(command) ~= "table" then
    return vim.health.info("`cmd` is a function, so the binary is not checked")
  end
  local binary = vim.fn.exepath(command[1])
  if binary == "" then
    local advice = "Put `reglet` on the PATH, or see :help reglet-settings"
    return vim.health.error(("`%s` was not found"):format(command[1]), advice)
  end
  local result = vim.system({ binary, "--version" }, { text = true }):wait()
  if result.code == 0 then
    vim.health.ok(("%s at %s"):format(vim.trim(result.stdout), binary))
  else
    vim.health.error(("`%s --version` failed: %s"):format(binary, result.stderr))
  end
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = "reglet" })
  for _, client in ipairs(clients) do
    vim.health.ok("Running in " .. (client.root_dir or "no project"))
  end
  if #clients == 0 then
    vim.health.info("Not running: it starts with the first file that holds a screen")
  end
end

function M.check()
  vim.health.start("reglet")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("Neovim 0.11 or later is needed")
  end
  check_server()
  check_clients()
  if vim.treesitter.language.add("layout") then
    vim.health.ok("The tree-sitter parser is installed")
  else
    vim.health.info("No tree-sitter parser, which is optional: see :help reglet-tree-sitter")
  end
end

return M
