-- Find keys whose name or value contains a user's id, and lobbies that contain their username.
-- Arguments: prefix; the cursor and the run id of the server that gave it; the most keys to
-- examine, and to find; the id; the username, which may be empty.
-- Returns the next cursor, the server's run id, and the keys.
local cursor, most_looked, most_found, id = ARGV[2], tonumber(ARGV[4]), tonumber(ARGV[5]), ARGV[6]
local username, STEP = '"' .. string.lower(ARGV[7]) .. '"', 20

local has_info, info = pcall(redis.call, 'INFO', 'server')
local server = has_info and type(info) == 'string' and string.match(info, 'run_id:(%x+)') or ''
if server ~= ARGV[3] then cursor = '0' end

local function holds_id(text)
  return string.find(text, id, 1, true) and string.find(text .. ' ', '[^%w-]' .. id .. '%W')
end

local function names_them(key)
  if holds_id(string.sub(key, #prefix)) then return true end
  if string.find(key, prefix .. 'rows:', 1, true) == 1 then
    return redis.pcall('HEXISTS', key, id) == 1
  elseif string.find(key, prefix .. 'ranks:', 1, true) == 1 then
    return type(redis.pcall('ZSCORE', key, id)) == 'string'
  end
  local text = redis.call('MGET', key)[1]
  local may_have_guests = text and ARGV[7] ~= '' and string.find(key, 'lobby:', 1, true)
  return text and holds_id(text) or may_have_guests and string.find(string.lower(text), username, 1, true)
end

local found = {}
for _ = 1, most_looked / STEP do
  local reply = redis.call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', STEP)
  cursor = tostring(reply[1])
  for _, key in ipairs(reply[2]) do
    if names_them(key) then found[#found + 1] = key end
  end
  if cursor == '0' or #found >= most_found then break end
end
return {cursor, server, found}
