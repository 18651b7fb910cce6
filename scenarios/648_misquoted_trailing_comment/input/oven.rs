let limit = sensor.ceiling(); // degrees, as the maker states them
heat(limit);
wait_until_warm();
