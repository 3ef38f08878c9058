-- A booking in Redis. The arguments are the numbers of lots and users, and three random numbers.
local lot = 'lot:' .. ARGV[3] % ARGV[1]
local user = 'user-' .. ARGV[4] % ARGV[2]
local plate = 'A' .. ARGV[3] .. ARGV[5]

local counts = redis.call('HMGET', lot, 'capacity', 'held')
if tonumber(counts[2]) >= tonumber(counts[1]) then return redis.error_reply('lot_full') end
if redis.call('SADD', lot .. ':plates', plate) == 0 then return redis.error_reply('plate_busy') end

local now = redis.call('TIME')[1]
local id = redis.call('INCR', 'orders')
redis.call('HINCRBY', lot, 'held', 1)
redis.call('HSET', 'order:' .. id, 'lot', lot, 'plate', plate, 'user', user, 'status', 'created',
           'created', now, 'expires', now + 900)
redis.call('ZADD', 'expiries', now + 900, id)
redis.call('LPUSH', 'history:' .. user, id)
return id
