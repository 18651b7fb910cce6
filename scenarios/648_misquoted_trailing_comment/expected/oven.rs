let limit = sensor.ceiling(); // degrees, as the maker states them
heat(limit - 5);
wait_until_warm();
