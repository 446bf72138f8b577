-- Store the format number, unless a later one is stored, and give the record of forgotten users an
-- id if it has none.
-- Arguments: prefix; the format; a random id; how long that record keeps an entry.
local key = ARGV[1] .. 'format'
if (read_number('GET', key) or 0) < tonumber(ARGV[2]) then
  write('SET', key, ARGV[2])
end
-- The id expires before any entry added since, so an unchanged id proves that none has expired.
if not read('GET', prefix .. 'forgettings-id') then
  write('SET', prefix .. 'forgettings-id', ARGV[3], 'EX', ARGV[4])
end
