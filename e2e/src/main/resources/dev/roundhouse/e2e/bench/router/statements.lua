-- Makes up analytic statements. Their shape, names and constants are random, and a serial number rules out repeats.
local random, format = math.random, string.format

local function pick(choices) return choices[random(#choices)] end

local function some(least, most, make, separator)
  local parts = {}
  for index = 1, random(least, most) do parts[index] = make(index) end
  return table.concat(parts, separator)
end

local SCHEMAS = { "", "sales.", "lake.sales.", "lake.finance.", "lake.web.", "warehouse.supply.", '"lake"."marketing".' }
local TABLES = { "orders", "line_items", "customers", "shipments", "payments", "page_views", "refunds", "inventory" }
local DIMENSIONS = { "region", "country", "channel", "segment", "brand", "status", "device", "campaign", "priority" }
local MEASURES = { "amount", "quantity", "discount", "tax", "net_price", "weight", "duration_ms", "margin" }
local KEYS = { "customer_id", "order_id", "product_id", "store_id", "session_id" }
local DATES = { "created_at", "shipped_at", "paid_at", "event_date" }
local WORDS = { "EMEA", "APAC", "retail", "online", "open", "closed", "mobile", "gold", "express", "returned" }
local ALIASES = { "o", "f", "t", "src", "fact", "base" }

local function relation() return format("%s%s_%d", pick(SCHEMAS), pick(TABLES), random(500)) end
local function column(alias, names) return alias .. "." .. pick(names) end
local function text() return format("'%s-%d'", pick(WORDS), random(99)) end
local function date() return format("DATE '%d-%02d-%02d'", random(2019, 2026), random(12), random(28)) end

local CONDITIONS = {
  function(a) return format("%s >= %s", column(a, DATES), date()) end,
  function(a) return format("%s < %s + INTERVAL '%d' DAY", column(a, DATES), date(), random(90)) end,
  function(a) return format("%s BETWEEN %d AND %.2f", column(a, MEASURES), random(100), 100 + random() * 9000) end,
  function(a) return format("%s IN (%s)", column(a, DIMENSIONS), some(2, 5, text, ", ")) end,
  function(a) return format("lower(%s) LIKE '%s%%'", column(a, DIMENSIONS), pick(WORDS)) end,
  function(a) return format("(%s = %s OR %s IS NULL)", column(a, DIMENSIONS), text(), column(a, KEYS)) end,
  function(a)
    return format("%s IN (SELECT %s FROM %s WHERE %s > %d)",
      column(a, KEYS), pick(KEYS), relation(), pick(MEASURES), random(5000))
  end,
}

local AGGREGATES = {
  function() return "count(*)" end,
  function(a) return format("%s(%s)", pick({ "sum", "avg", "min", "max" }), column(a, MEASURES)) end,
  function(a) return format("count(DISTINCT %s)", column(a, KEYS)) end,
  function(a) return format("sum(%s * (1 - %s))", column(a, MEASURES), column(a, MEASURES)) end,
  function(a) return format("approx_percentile(%s, 0.%d)", column(a, MEASURES), random(50, 99)) end,
  function(a)
    return format("sum(CASE WHEN %s = %s THEN %s ELSE 0 END)", column(a, DIMENSIONS), text(), column(a, MEASURES))
  end,
}

local function source(a, most_joins, serial)
  local joins = some(0, most_joins, function(index)
    local key = pick(KEYS)
    return format("\n%s %s d%d ON d%d.%s = %s.%s", pick({ "JOIN", "LEFT JOIN" }), relation(), index, index, key, a, key)
  end, "")
  local conditions = some(1, 3, function() return pick(CONDITIONS)(a) end, " AND ")
  return format("FROM %s %s%s\nWHERE %s AND %s <> %s", relation(), a, joins, conditions, column(a, KEYS), serial)
end

local function summary(a, most_joins, serial)
  local by = random(3) == 1 and format("date_trunc('%s', %s)", pick({ "day", "week", "month" }), column(a, DATES))
    or column(a, DIMENSIONS)
  local values = some(1, 3, function(index) return format("%s AS value_%d", pick(AGGREGATES)(a), index) end, ", ")
  return format("SELECT %s AS bucket, %s\n%s\nGROUP BY 1", by, values, source(a, most_joins, serial))
end

local SHAPES = {
  function(a, serial) return format("%s ORDER BY 2 DESC LIMIT %d", summary(a, 2, serial), random(1000)) end,
  function(a, serial) return format("%s HAVING count(*) > %d", summary(a, 1, serial), random(200)) end,
  function(a, serial)
    local name = pick(TABLES) .. "_totals"
    return format("WITH %s AS (%s)\nSELECT bucket, value_1 / sum(value_1) OVER () FROM %s",
      name, summary(a, 1, serial), name)
  end,
  function(a, serial)
    return format("SELECT * FROM (SELECT %s, %s() OVER (PARTITION BY %s ORDER BY %s DESC) AS place\n%s) WHERE place <= %d",
      column(a, KEYS), pick({ "rank", "row_number" }), column(a, DIMENSIONS), column(a, MEASURES),
      source(a, 1, serial), random(20))
  end,
  function(a, serial)
    local key = column(a, KEYS)
    return format("SELECT %s %s\n%s\nSELECT %s %s",
      key, source(a, 0, serial), pick({ "UNION ALL", "EXCEPT", "INTERSECT" }), key, source(a, 0, serial))
  end,
}

return function(serial) return pick(SHAPES)(pick(ALIASES), serial) end
