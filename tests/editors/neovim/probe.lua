-- Getters for neovim.test.js. It also stubs `vim.ui.open` and `vim.ui.select`.

Probe = { url = "", expected_title = "", was_chosen = false }

---@diagnostic disable-next-line: duplicate-set-field
vim.ui.open = function(url)
  Probe.url = url
  return vim.system({ "true" })
end

---@diagnostic disable-next-line: duplicate-set-field
vim.ui.select = function(items, options, on_choice)
  local item = vim.iter(items):find(function(item)
    return options.format_item(item):find(Probe.expected_title, 1, true)
  end)
  Probe.was_chosen = item ~= nil
  on_choice(item)
end

function Probe.get_text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")
end

function Probe.get_errors()
  return vim.inspect(vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }))
end

--- The virtual text that is drawn in the buffer.
function Probe.get_hints()
  vim.cmd.redraw({ bang = true })
  local marks = vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true, type = "virt_text" })
  return vim.inspect(marks)
end
