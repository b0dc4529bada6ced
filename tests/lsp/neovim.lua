-- Edits the ruleset of tests/lab/editing/market.py in Neovim, and prints what Neovim showed as JSON. See slow_neovim.py.

local seen = {}

local function wait(what, condition)
  assert(vim.wait(120000, condition, 50), "timed out waiting for " .. what)
end

local function open(file)
  vim.cmd.edit(file)
  wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, "cw") > 0, pattern)
end

local function marked_text()
  wait("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  return vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
end

local function wait_until_clean()
  wait("the diagnostics to clear", function() return #vim.diagnostic.get() == 0 end)
end

local function completions_after(pattern)
  go_to(pattern)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local items = client:request_sync("textDocument/completion", params, 120000, 0).result
  return vim.tbl_map(function(item) return item.label end, items)
end

local function listed(ask)
  local items
  ask({ on_list = function(list) items = list.items end })
  wait("a list", function() return items ~= nil end)
  return items
end

vim.cmd("filetype on")
open("game.yaml")

go_to("one_of")
vim.fn.append(".", '      - say: "\u{1F9C2} cafe\u{301} {me.hnad}"')
seen.marked = marked_text()
vim.lsp.buf.code_action({ apply = true })
wait_until_clean()
seen.fixed = vim.api.nvim_get_current_line()

seen.completed = completions_after([[top(yard)\.\zsprice]])
vim.fn.append(1, "broken: [")
marked_text()
seen.completed_while_broken = completions_after([[top(yard)\.\zsprice]])
vim.fn.deletebufline("%", 2)
wait_until_clean()

go_to([[top(yard)\.\zsprice]])
vim.lsp.buf.hover()
wait("the hover", function() return vim.b.lsp_floating_preview ~= nil end)
seen.hover = table.concat(vim.fn.getbufline(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 1, "$"), "\n")

go_to([[\zsmove card]])
wait("colours", function() return #(vim.lsp.semantic_tokens.get_at_pos() or {}) > 0 end)
seen.colour = vim.lsp.semantic_tokens.get_at_pos()[1].type
seen.outline = vim.tbl_map(function(item) return item.text end, listed(vim.lsp.buf.document_symbol))

go_to("Lamp")
local definition = listed(vim.lsp.buf.definition)[1]
seen.definition = { vim.fs.basename(definition.filename), definition.lnum }
local files = {}
for _, item in ipairs(listed(function(options) vim.lsp.buf.references(nil, options) end)) do
  files[vim.fs.basename(item.filename)] = true
end
seen.references = vim.fn.sort(vim.tbl_keys(files))

vim.lsp.buf.rename("Oil lamp")
wait("the rename", function() return vim.fn.search("Oil lamp", "nw") > 0 end)
vim.cmd("silent wall")

open("cards.csv")
vim.fn.append("$", "\u{C9}p\u{E9}e,1,glod")
seen.marked_cell = marked_text()

io.stdout:write(vim.json.encode(seen))
