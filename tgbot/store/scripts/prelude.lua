-- Prepended to every script that has no `#!` line. A script's first argument is the key prefix.
-- `read` and `write` replace redis.call: they set a damaged key aside and retry the command, so no
-- script stops halfway. While a backup runs, `write` is journalled. Keys that are never backed up
-- are changed through `read`, to keep them out of the journal.
local prefix = ARGV[1]
local SET_ASIDE_SECONDS, JOURNAL_SECONDS = 15552000, 60
local is_backing_up, write

local function journal(command, key, ...)
  if is_backing_up == nil then
    is_backing_up = redis.call('EXISTS', prefix .. 'lease:backup') == 1
  end
  if is_backing_up then
    local entry = cmsgpack.pack({string.sub(key, #prefix + 1), command, ...})
    redis.call('RPUSH', prefix .. 'lease:journal', entry)
    redis.call('EXPIRE', prefix .. 'lease:journal', JOURNAL_SECONDS)
  end
end

local function type_of(key)
  return redis.call('TYPE', key)['ok']
end

local function set_aside(key)
  local copy = prefix .. 'damaged:' .. string.sub(key, #prefix + 1)
  while redis.call('EXISTS', copy) == 1 do copy = copy .. ':again' end
  redis.call('RENAME', key, copy)
  journal('DEL', key)
  if type_of(copy) == 'string' then journal('SET', copy, redis.call('GET', copy)) end
  local seconds = redis.call('TTL', copy)
  write('EXPIRE', copy, seconds > 0 and seconds or SET_ASIDE_SECONDS)
  write('INCR', prefix .. 'damage')
  if key == prefix .. 'deadlines' or key == prefix .. 'timers' then
    write('INCR', prefix .. 'timers-lost')
  elseif string.find(key, prefix .. 'rows:', 1, true) == 1 then
    -- A leaderboard's ranks would otherwise list users who no longer have a row.
    write('DEL', prefix .. 'ranks:' .. string.sub(key, #prefix + #'rows:' + 1))
  end
end

local function read(command, key, ...)
  local reply = redis.pcall(command, key, ...)
  if type(reply) ~= 'table' or not reply['err'] then return reply end
  local is_no_count = string.find(command, 'CR') and string.find(reply['err'], 'not an integer')
  if is_no_count or string.find(reply['err'], 'WRONGTYPE') then set_aside(key) end
  return redis.call(command, key, ...)
end

-- The journal must be safe to replay over a later state, so it holds results, not increments.
function write(command, key, ...)
  local reply = read(command, key, ...)
  if command == 'XADD' then
    journal(command, key, reply, select(2, ...))
  elseif command == 'HINCRBY' then
    journal('HSET', key, (...), reply)
  elseif string.find(command, 'CR') then
    journal('SET', key, reply, 'KEEPTTL')
  else
    journal(command, key, ...)
  end
  return reply
end

local function read_number(command, key, ...)
  local stored = read(command, key, ...)
  if stored and not string.find(stored, '^%-?%d+%.?%d*$') then
    set_aside(key)
    return nil
  end
  return stored and tonumber(stored)
end

