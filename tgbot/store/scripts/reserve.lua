-- Reserve the next of the evenly spaced moments at which any process may send something unasked.
-- Arguments: prefix, and the milliseconds between two moments.
-- Returns the milliseconds until that moment.
local key, apart, time = ARGV[1] .. 'pace:unasked', tonumber(ARGV[2]), redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local FURTHEST = 2000

local wait = (read_number('GET', key) or 0) - now
-- A process holds one moment at a time, so one far ahead is from before a step of the clock.
if wait < 0 or wait > FURTHEST then
  wait = 0
end
read('SET', key, string.format('%d', now + wait + apart), 'PX', FURTHEST)
return wait
