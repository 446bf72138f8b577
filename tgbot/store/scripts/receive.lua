-- Put updates in the inbox, skipping duplicates, and record the contact with Telegram.
-- Arguments: prefix; now; the start and end of the contact (empty if there is none to record); '1'
-- if nothing else waits at Telegram; the format; then each update's id, queue, lane and body.
-- Returns 1 if a timer may be due.
local now, began, ended, drained = ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local OUTAGE_SECONDS, REMEMBER_SECONDS, IDS_PER_KEY = 2, 172800, 4096
local LOGGED_FROM_SECONDS, LOG_SECONDS, LOG_LENGTH = 60, 15552000, 1000

-- These updates were sent after `heard`, the last time that Telegram had nothing waiting.
local since = read_number('HGET', prefix .. 'pulse', 'heard') or 0

local function is_new(id)
  local block, place = string.format('%d', math.floor(id / IDS_PER_KEY)), id % IDS_PER_KEY
  local seen, mark = prefix .. 'seen:' .. block, prefix .. 'seen-up-to:' .. block
  local highest = read_number('GET', mark) or 8 * read('STRLEN', seen) - 1
  if write('SETBIT', seen, string.format('%d', place), 1) == 1 then
    if place <= highest then return false end
    -- Any string is a valid bitmap, so damage shows only as a set bit above the highest id seen.
    set_aside(seen)
    write('SETBIT', seen, string.format('%d', place), 1)
  end
  write('EXPIRE', seen, REMEMBER_SECONDS)
  write('SET', mark, string.format('%d', math.max(place, highest)), 'EX', REMEMBER_SECONDS)
  return true
end

for at = 7, #ARGV, 4 do
  if is_new(tonumber(ARGV[at])) then
    write('XADD', prefix .. ARGV[at + 1], '*',
      'lane', ARGV[at + 2], 'at', now, 'body', ARGV[at + 3], 'since', since, 'format', ARGV[6])
  end
end
if began == '' then
  return 0
end

local gap = tonumber(began) - (read_number('HGET', prefix .. 'pulse', 'contact') or began)
write('HSET', prefix .. 'pulse', 'contact', ended)
if gap > OUTAGE_SECONDS then
  write('INCRBY', prefix .. 'lost', string.format('%d', math.ceil(gap)))
end
if gap > LOGGED_FROM_SECONDS then
  local log, back = prefix .. 'outages', math.floor(tonumber(now) - (ended - began))
  write('ZADD', log, string.format('%d', back), string.format('%d', math.floor(back - gap)))
  local oldest = read('ZRANGE', log, 0, -LOG_LENGTH - 1)
  if #oldest > 0 then write('ZREM', log, unpack(oldest)) end
  write('EXPIRE', log, LOG_SECONDS)
end
if drained ~= '1' then
  return 0
end

-- While the owner has paused the bot, all time counts as lost, so `heard` stands still.
local lost = read_number('GET', prefix .. 'lost') or 0
if since > 0 and read('EXISTS', prefix .. 'pause:all') == 1 then
  lost = math.max(lost, math.floor(tonumber(now)) - since)
  write('SET', prefix .. 'lost', string.format('%d', lost))
end
local heard = string.format('%d', math.floor(tonumber(now)) - lost)
write('HSET', prefix .. 'pulse', 'heard', heard)
local function has_due(key, moment)
  return #read('ZRANGEBYSCORE', prefix .. key, '-inf', moment, 'LIMIT', 0, 1) > 0
end
return (has_due('deadlines', heard) or has_due('timers', now)) and 1 or 0
