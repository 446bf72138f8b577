-- Mark the data with a format, unless it has a later one, and give its record of forgettings an id.
-- Arguments: prefix; the format; a random id; how long that record keeps an entry.
local key = ARGV[1] .. 'format'
if (read_number('GET', key) or 0) < tonumber(ARGV[2]) then
  write('SET', key, ARGV[2])
end
-- The id expires before any entry that is made under it.
if not read('GET', prefix .. 'forgettings-id') then
  write('SET', prefix .. 'forgettings-id', ARGV[3], 'EX', ARGV[4])
end
