-- Record a message that was sent or edited, and remove the live messages that it retires.
-- Arguments: prefix; the chat; the message's id; seconds to remember it as the chat's newest, or 0;
-- the live name that it retires and its own, either of which may be empty; how long, and how many,
-- messages of one name are remembered.
-- Returns the id of the chat's newest message, then the ids of the retired ones.
local chat, message, newest_seconds = ARGV[1] .. 'chat:' .. ARGV[2], ARGV[3], tonumber(ARGV[4])
local retires, name, live_seconds, most = ARGV[5], ARGV[6], ARGV[7], tonumber(ARGV[8])

if newest_seconds > 0 then
  write('SET', chat .. ':newest', message, 'EX', newest_seconds)
end
local reply = {read_number('GET', chat .. ':newest') or 0}

if retires ~= '' then
  for _, retired in ipairs(read('ZRANGE', chat .. ':live:' .. retires, 0, -1)) do
    if retired ~= message and string.find(retired, '^%d+$') then
      reply[#reply + 1] = retired
    end
  end
  write('DEL', chat .. ':live:' .. retires)
end

if name ~= '' then
  local key = chat .. ':live:' .. name
  write('ZADD', key, message, message)
  write('ZREMRANGEBYRANK', key, 0, -most - 1)
  write('EXPIRE', key, live_seconds)
end
return reply
