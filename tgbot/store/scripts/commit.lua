-- Commit a transaction: write everything, or nothing.
-- Arguments: prefix; the queue, id and counter keys of the entry being handled (or three empty
-- strings); a count of guards; each guard's read command, key, member or field (if any) and the
-- value that was read; then commands, each as its length and its words.
-- Returns 'committed'; 'repeated' if the entry has already left its queue; or the zero-based index
-- of the first guard whose value has changed.
local queue, entry, counters, guards = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])

if queue ~= '' and #read('XRANGE', prefix .. queue, entry, entry) == 0 then
  return 'repeated'
end

local function holds(command, key, member, value)
  if command == 'GET' then return (read(command, key) or '') == value end
  local stored = read(command, key, member) or ''
  if command == 'ZSCORE' then return tonumber(stored) == tonumber(value) end
  return stored == value
end

local at = 6
for guard = 0, guards - 1 do
  if not holds(ARGV[at], prefix .. ARGV[at + 1], ARGV[at + 2], ARGV[at + 3]) then
    return guard
  end
  at = at + 4
end

while at <= #ARGV do
  local length = tonumber(ARGV[at])
  write(ARGV[at + 1], prefix .. ARGV[at + 2], unpack(ARGV, at + 3, at + length))
  at = at + length + 1
end

if queue ~= '' then
  read('XACK', prefix .. queue, 'bot', entry)
  write('XDEL', prefix .. queue, entry)
  for counter in string.gmatch(counters, '%S+') do
    if write('DECR', prefix .. counter) <= 0 then write('DEL', prefix .. counter) end
  end
end
return 'committed'
