$HOME `date` {{root}} \n %s
