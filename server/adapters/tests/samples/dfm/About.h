#ifndef AboutH
#define AboutH
#include <Classes.hpp>
#include <ExtCtrls.hpp>
#include <StdCtrls.hpp>

class TAboutBox : public TForm
{
__published:	// Set from the form.
	TShape *Banner;
	TLabel *Product;
	TButton *CloseButton;
	TButton *HelpButton;
public:
	__fastcall TAboutBox(TComponent* Owner);
};
#endif
