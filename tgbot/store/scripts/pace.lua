-- Book one send in every window, or in none.
-- Arguments: prefix, now in milliseconds, then each window's name, size and length in milliseconds.
-- Returns the milliseconds to wait for each window: all zero if the send was booked.
local prefix, now = ARGV[1], tonumber(ARGV[2])

local waits, free = {}, true
for at = 3, #ARGV, 3 do
  local oldest = redis.call('LINDEX', prefix .. 'pace:' .. ARGV[at], ARGV[at + 1] - 1)
  local wait = oldest and math.max(tonumber(oldest) + ARGV[at + 2] - now, 0) or 0
  waits[#waits + 1] = wait
  free = free and wait == 0
end

if free then
  for at = 3, #ARGV, 3 do
    local key = prefix .. 'pace:' .. ARGV[at]
    redis.call('LPUSH', key, ARGV[2])
    redis.call('LTRIM', key, 0, ARGV[at + 1] - 1)
    redis.call('PEXPIRE', key, ARGV[at + 2])
  end
end
return waits
