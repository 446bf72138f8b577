-- The rate limit that all processes share for messages other than replies: reserve the next of a
-- series of evenly spaced send times.
-- Arguments: prefix, and the milliseconds between two sends.
-- Returns the milliseconds until the reserved time.
local key, apart, time = ARGV[1] .. 'pace:unasked', tonumber(ARGV[2]), redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local FURTHEST = 2000

local wait = (read_number('GET', key) or 0) - now
-- A process holds only one reservation, so a time far ahead means the clock was set back.
if wait < 0 or wait > FURTHEST then
  wait = 0
end
read('SET', key, string.format('%d', now + wait + apart), 'PX', FURTHEST)
return wait
