-- Writes a variant in Neovim, with the editor's own commands. TestNeovim runs it.

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\n")
end

local function await(what, done)
  if not vim.wait(20000, done, 10) then
    error("no " .. what .. " in:\n" .. text() .. "\n" .. vim.inspect(vim.diagnostic.get(0)), 2)
  end
end

local function await_text(words)
  await(words, function() return text():find(words, 1, true) ~= nil end)
end

local function await_marks(count)
  await(count .. " marks", function() return #vim.diagnostic.get(0) == count end)
end

local function go_to(words)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. words) > 0, words)
end

-- The file has Windows line ends, and a character of two UTF-16 units before the mistake.
vim.fn.writefile({
  'ruleset mine "Mine" extends simon\r',
  "setting   bonus=1\r",
  "procedure try\r",
  "  let figures = casualty_filter()\r",
  '  say "🎲 é {figures + bonsu}"\r',
  "end\r",
}, "my club.rules")
vim.cmd.edit("my club.rules")
local mine = vim.api.nvim_get_current_buf()

await_marks(1)
local mark = vim.diagnostic.get(0)[1]
assert(vim.fn.getline(mark.lnum + 1):sub(mark.col + 1, mark.end_col) == "bonsu", vim.inspect(mark))
assert(mark.code == "unknown-name", mark.code)

go_to("bonsu")
vim.lsp.buf.code_action({ apply = true })
await_text('+ bonus}"')
await_marks(0)

vim.lsp.buf.format({ timeout_ms = 20000 })
await_text("setting bonus = 1")

go_to("bonus}")
vim.lsp.buf.rename("extra")
await_text("setting extra = 1")
await_text('+ extra}"')

go_to("casualty_filter")
await("colour", function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos()
  return tokens ~= nil and tokens[1] ~= nil and tokens[1].type == "function"
end)

local client = vim.lsp.get_clients({ name = "rulesrun" })[1]
local offers = client:request_sync("textDocument/completion", vim.lsp.util.make_position_params(0, "utf-16"), 20000)
assert(vim.iter(offers.result.items):any(function(item) return item.label == "boxes_lost" end), vim.inspect(offers))

vim.lsp.buf.hover()
await("hover", function() return vim.b.lsp_floating_preview ~= nil end)
local shown = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false)
assert(table.concat(shown):find("| 67%-100 +| 1 +| 34[.0]*%%"), vim.inspect(shown))

vim.lsp.buf.definition()
await("definition", function() return vim.fn.expand("%:t") == "simon.rules" end)
assert(vim.bo.readonly and vim.fn.expand("<cword>") == "casualty_filter", vim.fn.getline("."))
await("server for the base", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.lsp.buf.code_action({ apply = true })
await("copy", function() return vim.api.nvim_buf_line_count(mine) > 10 end)
vim.api.nvim_set_current_buf(mine)
await_text("replace table casualty_filter")
assert(not text():find("\r"), "a line end has become text")

print("All is well")
