if not vim.g.loaded_reglet then
  require("reglet").setup()
end
