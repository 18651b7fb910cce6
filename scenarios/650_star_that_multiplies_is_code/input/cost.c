int cost = base_price
  * weight_of_parcel
  + postage;
return cost;
