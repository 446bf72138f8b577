-- Take handled entries off their queues, and store the notes that their handlers changed.
-- Arguments: prefix; a note's lifetime; a count of notes; each note's key and value, where an
-- empty value deletes it; then each entry's queue, id and counter keys.
local lifetime, first_entry = ARGV[2], 4 + 2 * tonumber(ARGV[3])

for at = 4, first_entry - 1, 2 do
  if ARGV[at + 1] == '' then
    write('DEL', prefix .. ARGV[at])
  else
    write('SET', prefix .. ARGV[at], ARGV[at + 1], 'EX', lifetime)
  end
end

-- Format 1 read entries through a consumer group, which may still list them.
for at = first_entry, #ARGV, 3 do
  read('XACK', prefix .. ARGV[at], 'bot', ARGV[at + 1])
  if write('XDEL', prefix .. ARGV[at], ARGV[at + 1]) == 1 then
    for counter in string.gmatch(ARGV[at + 2], '%S+') do
      if write('DECR', prefix .. counter) <= 0 then write('DEL', prefix .. counter) end
    end
  end
end
